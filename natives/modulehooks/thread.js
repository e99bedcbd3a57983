// The main script of the hooks' thread. The hook that was registered last runs first.

const { codedError } = require('internal/errors');
const { answered, port } = require('worker_threads').workerData;
const defaults = require('./defaults');

const exitUnsettledAwait = 13;
const chains = { resolve: [], load: [] };

function runChain(name, subject, context) {
  const run = async (index, subject, changes) => {
    Object.assign(context, changes);
    if (index < 0) return defaults[name](subject, context);
    const { hook, url } = chains[name][index];
    let passedOn = false;
    const result = await hook(subject, context, (nextSubject, nextChanges) => {
      passedOn = true;
      return run(index - 1, nextSubject, nextChanges);
    });
    if (passedOn || result?.shortCircuit) return result;
    const message =
      `"${url} '${name}'" did not call the next hook in its chain and did not explicitly signal a short circuit. ` +
      "If this is intentional, include `shortCircuit: true` in the hook's return.";
    throw codedError(Error, 'ERR_LOADER_CHAIN_INCOMPLETE', message);
  };
  return run(chains[name].length - 1, subject);
}

const methods = {
  resolve: (specifier, context) => runChain('resolve', specifier, context),
  load: (url, context) => runChain('load', url, context),
  async register(specifier, parentURL, data) {
    const { url } = await runChain('resolve', specifier, { parentURL, importAttributes: {} });
    const hooks = await import(url);
    for (const [name, chain] of Object.entries(chains)) {
      if (hooks[name]) chain.push({ hook: hooks[name], url });
    }
    await hooks.initialize?.(data);
  },
};

function answer(message) {
  port.postMessage(message);
  Atomics.store(answered, 0, 1);
  Atomics.notify(answered, 0);
}

// While a hook runs, only the hook keeps this thread alive. So one that never settles ends it.
port.on('message', async ({ method, args }) => {
  port.unref();
  process.exitCode = exitUnsettledAwait;
  try {
    answer({ value: await methods[method](...args) });
  } catch (thrown) {
    answer({ thrown, properties: { ...thrown } });
  }
  process.exitCode = undefined;
  port.ref();
});
process.on('exit', (exitCode) => answer({ exitCode }));
