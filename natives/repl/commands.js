// The commands that start with a dot. Each action is called on the server, with the rest of the line.

const fs = () => require('fs');

function abandonInput() {
  this.clearBufferedCommand();
  this.displayPrompt();
}

function clearContext() {
  this.output.write('Clearing context...\n');
  this.clearBufferedCommand();
  this.resetContext();
  this.displayPrompt();
}

function help() {
  const names = Object.keys(this.commands).sort();
  const width = Math.max(...names.map((name) => name.length)) + 3;
  for (const name of names) {
    const text = this.commands[name].help;
    this.output.write(text ? `.${name.padEnd(width)}${text}\n` : `.${name}\n`);
  }
  this.output.write('\nPress Ctrl+C to abort current expression, Ctrl+D to exit the REPL\n');
  this.displayPrompt();
}

/** Makes the action of a command that needs a file. `use` returns what to tell the user, if anything. */
function withFile(verb, use) {
  return function (file) {
    let message = 'The "file" argument must be specified';
    try {
      if (file !== '') message = use(this, file);
    } catch {
      message = `Failed to ${verb}: ${file}`;
    }
    if (message === undefined) return;
    this.output.write(`${message}\n`);
    this.displayPrompt();
  };
}

function save(server, file) {
  fs().writeFileSync(file, server.lines.join('\n'));
  return `Session saved to: ${file}`;
}

function load(server, file) {
  if (!fs().statSync(file).isFile()) return `Failed to load: ${file} is not a valid file`;
  const source = fs().readFileSync(file, 'utf8');
  if (server.terminal) server._writeToOutput(`${source.replace(/\r?\n/g, '\r\n')}\r\n`);
  server._evaluate(source);
}

function editor() {
  this._setEditorMode(true);
  this.output.write('// Entering editor mode (Ctrl+D to finish, Ctrl+C to cancel)\n');
}

function exit() {
  this.close();
}

module.exports = ({ useGlobal, terminal }) => ({
  __proto__: null,
  break: { help: 'Sometimes you get stuck, this gets you out', action: abandonInput },
  clear: useGlobal
    ? { help: 'Alias for .break', action: abandonInput }
    : { help: 'Break, and also clear the local context', action: clearContext },
  exit: { help: 'Exit the REPL', action: exit },
  help: { help: 'Print this help message', action: help },
  save: { help: 'Save all evaluated commands in this REPL session to a file', action: withFile('save', save) },
  load: { help: 'Load JS from a file into the REPL session', action: withFile('load', load) },
  ...(terminal && { editor: { help: 'Enter editor mode', action: editor } }),
});
