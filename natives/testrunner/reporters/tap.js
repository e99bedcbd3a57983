const { toYaml } = require('./reporters/yaml');

const ESCAPES = {
  '\b': '\\\\b',
  '\f': '\\\\f',
  '\t': '\\\\t',
  '\n': '\\\\n',
  '\r': '\\\\r',
  '\v': '\\\\v',
  '\\': '\\\\',
  '#': '\\#',
};

const escapeText = (text) => `${text}`.replace(/[\b\f\t\n\r\v\\#]/g, (character) => ESCAPES[character]);

function directiveOf({ skip, todo, expectFailure }) {
  const directives = { SKIP: skip, TODO: todo, 'EXPECTED FAILURE': expectFailure };
  const [keyword, reason] = Object.entries(directives).find(([, value]) => value !== undefined) ?? [];
  if (keyword === undefined) return '';
  return typeof reason === 'string' && reason ? ` # ${keyword} ${escapeText(reason)}` : ` # ${keyword}`;
}

function outcomeLines(status, data) {
  const { duration_ms, type, error } = data.details;
  const title = data.name ? ` ${escapeText(`- ${data.name}`)}` : '';
  const location = error && data.file ? `${data.file}:${data.line}:${data.column}` : undefined;
  const details = ['---', ...toYaml({ duration_ms, type, location }), ...(error ? toYaml(error) : []), '...'];
  return [`${status} ${data.testNumber}${title}${directiveOf(data)}`, ...details.map((line) => `  ${line}`)];
}

const comments = ({ message }) =>
  message
    .split(/\r?\n/)
    .filter(Boolean)
    .map((line) => `# ${escapeText(line)}`);

const FORMATTERS = {
  __proto__: null,
  'test:start': ({ name }) => [`# Subtest: ${escapeText(name)}`],
  'test:pass': (data) => outcomeLines('ok', data),
  'test:fail': (data) => outcomeLines('not ok', data),
  'test:plan': ({ count }) => [`1..${count}`],
  'test:diagnostic': ({ message }) => [`# ${escapeText(message)}`],
  'test:stdout': comments,
  'test:stderr': comments,
};

module.exports = async function* tap(events) {
  yield 'TAP version 13\n';
  for await (const { type, data } of events) {
    const indent = '    '.repeat(data.nesting ?? 0);
    const [first, ...rest] = (FORMATTERS[type]?.(data) ?? []).map((line) => `${indent}${line}\n`);
    if (first) yield first;
    if (rest.length > 0) yield rest.join('');
  }
};
