// What a server and a socket have in common.

const kState = Symbol('state');

/** The choice is kept in the state, as there may be no handle yet. */
const refMethods = {
  ref() {
    this[kState].refed = true;
    this._handle?.setRef(true);
    return this;
  },

  unref() {
    this[kState].refed = false;
    this._handle?.setRef(false);
    return this;
  },
};

module.exports = { kState, refMethods };
