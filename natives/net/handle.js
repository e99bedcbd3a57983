// What a server and a socket have in common.

const { kRefed } = require('internal/bootstrap/active');

const kState = Symbol('state');

/** A socket that waits for no data keeps nothing alive. */
function applyRef({ _handle: handle, [kState]: state, [kRefed]: refed }) {
  handle?.setRef?.(refed !== false && !state.isIdle);
}

const refMethods = {
  ref() {
    this[kRefed] = true;
    applyRef(this);
    return this;
  },

  unref() {
    this[kRefed] = false;
    applyRef(this);
    return this;
  },
};

module.exports = { applyRef, kState, refMethods };
