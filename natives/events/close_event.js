const { Event } = require('./event');
const { defineInterface } = require('./interface');

class CloseEvent extends Event {
  #fields;

  constructor(type, init = {}) {
    super(type, init);
    const { wasClean, code, reason = '' } = init ?? {};
    this.#fields = { wasClean: Boolean(wasClean), code: code & 0xffff, reason: `${reason}` };
  }

  get wasClean() {
    return this.#fields.wasClean;
  }

  get code() {
    return this.#fields.code;
  }

  get reason() {
    return this.#fields.reason;
  }
}

defineInterface(CloseEvent);

module.exports = { CloseEvent };
