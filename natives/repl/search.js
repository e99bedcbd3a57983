// Ctrl+R and Ctrl+S: finding a line of the history as its text is typed.

const { toLine } = require('internal/readline/history');

const LABELS = { r: 'bck', s: 'fwd' };

/** While it lasts, the search stands in place of the prompt and the match in place of the line. */
class HistorySearch {
  #query = '';
  #index = -1;

  constructor(server) {
    this.server = server;
    this.original = { line: server.line, cursor: server.cursor };
    this.prompt = server.getPrompt();
  }

  #find(from) {
    const { history } = this.server;
    const step = this.direction === 'r' ? 1 : -1;
    let index = from;
    while (index in history && !toLine(history[index]).includes(this.#query)) index += step;
    const found = index in history && this.#query !== '';
    if (found) {
      this.#index = index;
      const line = toLine(history[index]);
      Object.assign(this.server, { line, cursor: line.indexOf(this.#query) });
    }
    this.#show(
      `${found || this.#query === '' ? '' : 'failed-'}${LABELS[this.direction]}-i-search: ${this.#query}_ ${this.prompt}`,
    );
  }

  #show(prompt) {
    this.server._prompt = prompt;
    this.server._refreshLine();
  }

  /** Returns 'continue' if the search goes on, 'cancel' if the key has undone it, and 'accept' if the key still has to act. */
  press(text, { name, ctrl, meta }) {
    if (ctrl && name in LABELS) {
      this.direction = name;
      this.#find(this.#index + (name === 'r' ? 1 : -1));
    } else if (name === 'backspace' || (!ctrl && !meta && text >= ' ')) {
      this.#query = name === 'backspace' ? this.#query.slice(0, -1) : this.#query + text;
      this.#find(this.direction === 'r' ? 0 : this.server.history.length - 1);
    } else {
      const cancels = name === 'escape' || (ctrl && name === 'c');
      if (cancels) Object.assign(this.server, this.original);
      this.#show(this.prompt);
      return cancels ? 'cancel' : 'accept';
    }
    return 'continue';
  }
}

module.exports = HistorySearch;
