// module.registerHooks. The hook that was registered last runs first, and the loader's own step last.

const { codedError, describe } = require('internal/errors');
const { validateFunction } = require('internal/validators');

let registered = [];

class ModuleHooks {
  constructor(resolve, load) {
    this.resolve = resolve;
    this.load = load;
    Object.freeze(this);
  }

  deregister() {
    registered = registered.filter((hooks) => hooks !== this);
  }
}

exports.register = ({ resolve, load }) => {
  if (resolve) validateFunction(resolve, 'hooks.resolve');
  if (load) validateFunction(load, 'hooks.load');
  registered = [...registered, new ModuleHooks(resolve, load)];
  return registered.at(-1);
};

function expect(holds, wanted, hook, property, result) {
  if (holds) return;
  const got = describe(result?.[property]);
  const message = `Expected ${wanted} to be returned for the "${property}" from the "${hook}" hook but got ${got}.`;
  throw codedError(TypeError, 'ERR_INVALID_RETURN_PROPERTY_VALUE', message);
}

function runChain(name, subject, context, last, check) {
  const chain = registered.map((hooks) => hooks[name]).filter(Boolean);
  const run = (index, subject, changes) => {
    Object.assign(context, changes);
    if (index < 0) return last(subject, context);
    let passedOn = false;
    const result = chain[index](subject, context, (nextSubject, nextChanges) => {
      passedOn = true;
      return run(index - 1, nextSubject, nextChanges);
    });
    expect(passedOn || result?.shortCircuit, 'true', name, 'shortCircuit', result);
    check(result, subject);
    return result;
  };
  return run(chain.length - 1, subject);
}

exports.resolve = (specifier, context, last) =>
  runChain('resolve', specifier, context, last, (result) => {
    const { url, format, importAttributes } = result ?? {};
    expect(typeof url === 'string', 'a URL string', 'resolve', 'url', result);
    expect(!format || typeof format === 'string', 'a string', 'resolve', 'format', result);
    expect(
      !importAttributes || typeof importAttributes === 'object',
      'an object',
      'resolve',
      'importAttributes',
      result,
    );
  });

const isBytes = (source) => ArrayBuffer.isView(source) || source instanceof ArrayBuffer;

exports.load = (url, context, last, isImport) => {
  const loaded = runChain('load', url, context, last, (result, url) => {
    const { source, format } = result ?? {};
    const hasSource =
      typeof source === 'string' ||
      isBytes(source) ||
      url.startsWith('node:') ||
      format === 'addon' ||
      (isImport && format === 'commonjs' && source == null);
    expect(hasSource, 'a string, an ArrayBuffer, or a TypedArray', 'load', 'source', result);
    expect(format === undefined || typeof format === 'string', 'a string', 'load', 'format', result);
  });
  return isBytes(loaded.source) ? { ...loaded, source: new TextDecoder().decode(loaded.source) } : loaded;
};
