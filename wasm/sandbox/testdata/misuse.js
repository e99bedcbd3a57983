// Calls every function that the named module or global leads to, with seeded wrong arguments and receivers.
// Any error is fine. A Go panic is not: it ends the process with code 70, after the name of the call.

const { writeSync } = require('node:fs');

const [target] = process.argv.slice(2);
const { apply, construct, getOwnPropertyDescriptor, ownKeys } = Reflect;
const { reallyExit } = process;
process.on('uncaughtException', () => {}).on('unhandledRejection', () => {});

// These end, hang or unsettle the process when they work.
const skipped = /\.(exit|reallyExit|abort|_?kill|_fatalException|_tickCallback|runMain|registerHooks|register|close(Sync)?|wait|send|disconnect|_\w*[lL]oad\w*|_compile|start|run|fork|constructor)$/;

let seed = 1;
const random = (n) => (seed = (seed * 48271) % 2147483647) % n;
const revoked = Proxy.revocable({}, {});
revoked.revoke();
const junk = [
  () => undefined, () => null, () => -1, () => 7, () => 0.5, () => NaN, () => -(2 ** 53), () => 3n, () => true, () => '', () => 'hex',
  () => 'sha1', () => '\ud800%\0', () => Symbol.iterator, () => ({}), () => Object.create(null), () => [], () => [[1], null],
  () => ({ length: -1 }), () => () => {}, () => new Uint16Array(3), () => Buffer.from('ab'), () => new ArrayBuffer(1), () => revoked.proxy,
];
const anything = () => junk[random(junk.length)]();

function attempt(call) {
  try {
    return call();
  } catch {
    return undefined;
  }
}

const seen = new Set([Object, Function, Object.prototype, Function.prototype, globalThis]);

function visit(owner, label, depth, receiver = owner) {
  if (Object(owner) !== owner || seen.has(owner) || depth > 2) return;
  seen.add(owner);
  for (const key of ownKeys(owner)) {
    const name = `${label}.${String(key)}`;
    const { value, get, set } = getOwnPropertyDescriptor(owner, key) ?? {};
    if (skipped.test(name) || key === 'prototype') continue;
    if (get) attempt(() => apply(get, anything(), []));
    if (set && owner !== receiver) attempt(() => apply(set, receiver, [anything()]));
    if (typeof value === 'function') misuse(value, name, depth, receiver);
    visit(value, name, depth + 1);
  }
}

function misuse(fn, name, depth, receiver) {
  writeSync(1, `${name}\n`);
  let instance;
  for (let round = 0; round < 30; round++) {
    const args = Array.from({ length: round % 5 }, anything);
    attempt(() => apply(fn, round % 3 ? receiver : anything(), args));
    instance ??= attempt(() => construct(fn, args));
  }
  visit(fn.prototype, `${name}.prototype`, depth + 1, instance ?? {});
}

visit(target in globalThis && !require('node:module').isBuiltin(target) ? { [target]: globalThis[target] } : require(target), target, 0);
reallyExit(0);
