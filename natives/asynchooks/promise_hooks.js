// v8.promiseHooks

const { invalidArgType } = require('internal/errors');
const { addPromiseHook } = require('./hooks');

function check(event, hook) {
  if (typeof hook !== 'function' || require('util').types.isAsyncFunction(hook)) {
    throw invalidArgType(`${event}Hook`, 'function', hook);
  }
  return hook;
}

const on = (event) => (hook) => addPromiseHook({ [event]: check(event, hook) });

function createHook({ init, before, after, settled } = {}) {
  const hooks = { init, before, after, settled };
  for (const [event, hook] of Object.entries(hooks)) if (hook) check(event, hook);
  return addPromiseHook(hooks);
}

module.exports = {
  createHook,
  onInit: on('init'),
  onBefore: on('before'),
  onAfter: on('after'),
  onSettled: on('settled'),
};
