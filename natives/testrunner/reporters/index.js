const { unsupported } = require('internal/errors');

const load = (name) => require(`./reporters/${name}`);

module.exports = {
  get dot() {
    return load('dot');
  },
  get junit() {
    return load('junit');
  },
  // It can be called with or without new.
  spec: function spec() {
    return new (load('spec'))();
  },
  get tap() {
    return load('tap');
  },
  lcov: function lcov() {
    throw unsupported('The lcov reporter', 'the engine measures no coverage');
  },
};
