const { registerHooks } = require('module');
const { MessageChannel, receiveMessageOnPort } = require('worker_threads');
const { Worker, kBuiltinEntry } = require('internal/worker/worker');

/** The thread sets this to 1 once it has posted its answer. */
const answered = new Int32Array(new SharedArrayBuffer(4));
const { port1: port, port2: threadPort } = new MessageChannel();

new Worker('', {
  [kBuiltinEntry]: 'internal/module_hooks/thread',
  execArgv: [],
  workerData: { answered, port: threadPort },
  transferList: [threadPort],
}).unref();

function ask(method, args, transferList) {
  Atomics.store(answered, 0, 0);
  port.postMessage({ method, args }, transferList);
  Atomics.wait(answered, 0, 0);
  const answer = receiveMessageOnPort(port).message;
  if ('exitCode' in answer) process.exit(answer.exitCode);
  if ('thrown' in answer)
    throw answer.thrown instanceof Error ? Object.assign(answer.thrown, answer.properties) : answer.thrown;
  return answer.value;
}

/** Only an import has attributes. As in Node, require passes these hooks by. */
const forwardImports = (method) => (subject, context, next) =>
  context.importAttributes ? { ...ask(method, [subject, context]), shortCircuit: true } : next(subject, context);

registerHooks({ resolve: forwardImports('resolve'), load: forwardImports('load') });

exports.register = (specifier, parent, options) => {
  const isOptions = typeof parent === 'object' && parent !== null && !(parent instanceof URL);
  const { data, transferList } = (isOptions ? parent : options) ?? {};
  const parentURL = (isOptions ? parent.parentURL : parent) ?? 'data:';
  ask('register', [`${specifier}`, `${parentURL}`, data], transferList);
};
