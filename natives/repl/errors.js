// How the REPL shows what was thrown.

const FRAME = /^\s+at /;
const INPUT_FRAME = /\bREPL\d+:\d+:\d+\)?$/;
const STATIC_IMPORT = 'Cannot use import statement outside a module';

/** Drops the frame of the input itself, and those of the REPL below it. */
function withoutOwnFrames(stack) {
  const lines = stack.split('\n');
  const outermost = lines.findLastIndex((line) => FRAME.test(line) && INPUT_FRAME.test(line));
  return lines
    .filter((line, index) => !FRAME.test(line) || (outermost < 0 ? !line.includes('node:') : index < outermost))
    .join('\n');
}

/** Returns what `import ... from` would be as a dynamic import. */
function toDynamicImport(statement) {
  const [, clause = '', specifier] = /import\s*(?:(.*?)\s*from)?\s*['"](.*?)['"]/s.exec(statement) ?? [];
  const call = `await import(${JSON.stringify(specifier ?? '')});`;
  const namespace = /\*\s*as\s+(\S+)/.exec(clause)?.[1];
  if (namespace) return `const ${namespace} = ${call}`;
  const [, defaultName, named = ''] = /^([^\s,{]+)?[\s,]*(?:\{(.*)\})?/s.exec(clause);
  const fields = named.split(',').map((field) => field.trim().replace(/\s+as\s+/, ': '));
  const all = [defaultName && `default: ${defaultName}`, ...fields].filter(Boolean);
  return all.length > 0 ? `const { ${all.join(', ')} } = ${call}` : call;
}

function tidy(error, input) {
  if (typeof error.stack !== 'string') return;
  if (error.name !== 'SyntaxError') {
    error.stack = withoutOwnFrames(error.stack);
    return;
  }
  error.stack = error.stack.replace(/^REPL\d+:\d+\r?\n/, '').replace(/^\s+at\s.*\n?/gm, '');
  if (error.message !== STATIC_IMPORT) return;
  error.message = `Cannot use import statement inside the Node.js REPL, alternatively use dynamic import: ${toDynamicImport(input)}`;
  error.stack = error.stack.replace(STATIC_IMPORT, () => error.message);
}

/** Returns the text for an uncaught error. `input` is the last one that was evaluated. */
module.exports = function describeUncaught(server, error, input) {
  const isError = require('util').types.isNativeError(error);
  if (isError) tidy(error, input);
  let text = server.writer(error);
  if (isError && text.startsWith('[') && text.endsWith(']')) text = text.slice(1, -1);

  const lines = text.replace(/\n$/, '').split('\n');
  const heading = lines.findIndex((line) => /^\[?([A-Z][a-z0-9_]*)*Error/.test(line));
  const fits =
    heading < 0 ? lines.length === 1 : lines[heading].length + 1 < (server.writer.options?.breakLength ?? 80);
  const at = Math.max(heading, 0);
  lines[at] = `Uncaught${fits ? ' ' : ':\n'}${lines[at]}`;
  return `${lines.join('\n')}\n`;
};
