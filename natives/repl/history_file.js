const fs = require('fs');

const ADVICE = 'REPL session history will not be persisted.';

function defaultPath() {
  return require('path').join(require('os').homedir(), '.node_repl_history');
}

function warn(server, message) {
  server._writeToOutput(`\n${message}\n`);
  server._refreshLine?.();
}

/** Reads a server's history from a file, and saves it there after each line. An empty path means none. */
module.exports = function keepHistory(server, givenPath) {
  const path = givenPath?.trim() ?? defaultPath();
  if (path === '') return;
  try {
    fs.appendFileSync(path, '', { mode: 0o600 });
    server.history = fs
      .readFileSync(path, 'utf8')
      .split(/\r?\n+/, server.historySize)
      .filter(Boolean);
  } catch {
    warn(server, `Error: Could not open history file.\n${ADVICE}`);
    return;
  }
  server.on('history', function save() {
    try {
      fs.writeFileSync(path, server.history.join('\n'));
    } catch {
      server.off('history', save);
      warn(server, `Error: Could not write history file.\n${ADVICE}`);
    }
  });
};
