// node misuse.js TARGET [SEED]
//
// Calls every function, getter and setter that a module, a global or a sample leads to, with seeded wrong arguments
// and receivers, and then those of whatever the calls return. Any error is fine. A Go panic is not: it ends the
// process with code 70, after the name of the call. Without a target, it lists them.

const { writeSync } = require('node:fs');
const { builtinModules, isBuiltin } = require('node:module');
const samples = require('./samples.js');

const [target, firstSeed = 1] = process.argv.slice(2);
const { apply, construct, getOwnPropertyDescriptor, getPrototypeOf, ownKeys } = Reflect;
const { reallyExit } = process;
process.on('uncaughtException', () => {}).on('unhandledRejection', () => {});

// These end, hang or unsettle the process when they work.
const skipped = /^process.*\.(exit|reallyExit|abort|_?kill|_fatalException|_tickCallback)$|\.(runMain|registerHooks|register|closeSync|wait|start|fork|constructor)$|^(fs\.close|(node:)?test.*\.run)$/;

let seed = Number(firstSeed);
const random = (n) => (seed = (seed * 48271) % 2147483647) % n;
const revoked = Proxy.revocable({}, {});
revoked.revoke();
let lastBuffer;
const resizable = () => new Uint8Array((lastBuffer = new ArrayBuffer(8, { maxByteLength: 16 })));
const shrinking = () => ({ [Symbol.toPrimitive]: () => (attempt(() => (random(2) ? lastBuffer.resize(1) : lastBuffer.transfer())), 4) });
const wrongOptions = () => new Proxy({}, { get: (_, key) => (typeof key === 'string' && key !== 'then' && random(3) === 0 ? anything() : undefined) });
const junk = [
  () => undefined, () => null, () => -1, () => 7, () => 0.5, () => NaN, () => -(2 ** 53), () => 3n, () => true, () => '', () => 'hex',
  () => 'sha1', () => '\ud800%\0', () => Symbol.iterator, () => ({}), () => Object.create(null), () => [], () => [[1], null],
  () => ({ length: -1 }), () => () => {}, () => new Uint16Array(3), () => Buffer.from('ab'), () => new ArrayBuffer(1), () => revoked.proxy,
  () => 'samples.js', () => [, , 'a'], resizable, shrinking, wrongOptions,
];
const anything = () => junk[random(junk.length)]();

function attempt(call) {
  try {
    return call();
  } catch {
    return undefined;
  }
}

const seen = new Set([Object.prototype, Function.prototype, globalThis, process, module]);
// Nearly everything leads to these, so they are left to their own turn.
const common = { Array, Promise, Error, Map, Set, RegExp, events: require('node:events') };
for (const name in common) if (name !== target) seen.add(common[name].prototype);
const deepest = 3;

/** Misuses the members of `owner`, which is `receiver` or one of its prototypes. */
function visit(owner, label, depth, receiver = owner) {
  if (Object(owner) !== owner || seen.has(owner) || depth > deepest) return;
  seen.add(owner);
  for (const key of attempt(() => ownKeys(owner)) ?? []) {
    const name = `${label}.${String(key)}`;
    if (skipped.test(name) || key === 'prototype') continue;
    const { value, get, set } = attempt(() => getOwnPropertyDescriptor(owner, key)) ?? {};
    if (get || set) writeSync(1, `${name}\n`);
    for (const self of get || set ? [anything(), anything(), anything(), receiver] : []) {
      const got = attempt(() => apply(get, self, []));
      if (self !== owner) attempt(() => apply(set, self, [anything()]));
      if (self === receiver) explore(got, name, depth, receiver);
    }
    explore(value, name, depth, receiver);
  }
  if (typeof owner !== 'function') visit(attempt(() => getPrototypeOf(owner)), label, depth, receiver);
}

function explore(value, name, depth, receiver) {
  if (typeof value === 'function' && !seen.has(value)) misuse(value, name, depth, receiver);
  visit(value, name, depth + 1);
}

function misuse(fn, name, depth, receiver) {
  writeSync(1, `${name}\n`);
  let instance, result;
  for (let round = 0; round < 30; round++) {
    const args = Array.from({ length: round % 5 }, anything);
    const returned = attempt(() => apply(fn, round % 3 ? receiver : anything(), args));
    if (Object(returned) === returned && !args.includes(returned)) result ??= returned;
    instance ??= attempt(() => construct(fn, args));
  }
  visit(instance, `${name}#`, depth + 1);
  visit(fn.prototype, `${name}.prototype`, depth + 1, {});
  visit(result, `${name}()`, depth + 1);
}

async function main() {
  if (!target) {
    const globals = Object.getOwnPropertyNames(globalThis).filter((name) => !/^global/.test(name));
    return writeSync(1, [...new Set([...builtinModules, ...globals]), ...Object.keys(samples)].join(' '));
  }
  const value = Object.hasOwn(samples, target) ? await samples[target]() : isBuiltin(target) ? require(target) : globalThis[target];
  seen.delete(value), seen.delete(value?.prototype);
  explore(value, target, 0);
  // At once, for a misused stream may have queued ticks without end.
  reallyExit(0);
}

main().catch((error) => (writeSync(2, `${error.stack}\n`), reallyExit(1)));
