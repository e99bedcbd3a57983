// The keys that mean more in the REPL than in readline.

const HistorySearch = require('./search');

const isControl = (key, names) => key.ctrl && !key.shift && names.includes(key.name);

function pressInEditor(server, text, key, edit) {
  if (isControl(key, ['d'])) {
    server._finishEditing();
  } else if (!isControl(key, ['n', 'p']) && key.name !== 'up' && key.name !== 'down') {
    edit(text, key);
  }
}

module.exports = function takeKeys(server) {
  const edit = server._ttyWrite.bind(server);
  let search = null;
  let held = null;

  server._ttyWrite = (text, givenKey) => {
    const key = givenKey ?? {};
    if (held) return isControl(key, ['c']) ? held.interrupt() : held.keys.push([text, key]);
    if (server.editorMode) return pressInEditor(server, text, key, edit);

    if (isControl(key, ['r', 's'])) search ??= new HistorySearch(server);
    const outcome = search?.press(text, key) ?? 'accept';
    if (outcome !== 'continue') search = null;
    if (outcome !== 'accept') return;
    if (isControl(key, ['d']) && server.line === '') server.clearLine();
    edit(text, key);
  };

  /** Returns the function that lets the keys through again, those that were held first. */
  server._holdKeys = (interrupt) => {
    const keys = [];
    held = { keys, interrupt };
    return () => {
      held = null;
      for (const [text, key] of keys) if (!server.closed) server._ttyWrite(text, key);
    };
  };
};
