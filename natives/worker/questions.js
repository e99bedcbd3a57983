// What one thread asks of another, outside any port.

const { clearTimeout, setTimeout } = require('timers');
const { codedError } = require('internal/errors');
const { validateNumber } = require('internal/validators');
const threads = require('./threads');

const FAILURES = {
  ERRORED: 'The destination thread threw an error while processing the message',
  FAILED: 'Cannot find the destination thread or listener',
  SAME_THREAD: 'Cannot sent a message to the same thread',
  TIMEOUT: 'Sending a message to another thread timed out',
};

const topics = {
  cpuUsage: () => process.cpuUsage(),
  heapStatistics: () => require('v8').getHeapStatistics(),
  message(value, source) {
    try {
      return process.emit('workerMessage', value, source) ? 'HEARD' : 'FAILED';
    } catch {
      return 'ERRORED';
    }
  },
};

exports.answer = ([topic, value], source) => topics[topic](value, source);

exports.askWorker = async (threadId, topic) => {
  const answer = await new Promise((resolve) => threads.ask(threadId, [topic], [], resolve));
  if (!answer) throw codedError(Error, 'ERR_WORKER_NOT_RUNNING', 'Worker instance not running');
  return answer;
};

exports.postMessageToThread = async function postMessageToThread(threadId, value, transferList, timeout) {
  if (typeof transferList === 'number' && timeout === undefined) [transferList, timeout] = [[], transferList];
  if (timeout !== undefined) validateNumber(timeout, 'timeout', 0);
  let timer;
  const outcome = await new Promise((resolve) => {
    if (threadId === require('worker_threads').threadId) return resolve('SAME_THREAD');
    const target = Number.isInteger(threadId) ? threadId : -1;
    const giveUp = threads.ask(target, ['message', value], [...(transferList ?? [])], resolve);
    if (!(timeout < 2 ** 31)) return;
    timer = setTimeout(() => {
      giveUp();
      resolve('TIMEOUT');
    }, timeout);
  });
  clearTimeout(timer);
  const failure = outcome ?? 'FAILED';
  if (outcome !== 'HEARD') throw codedError(Error, `ERR_WORKER_MESSAGING_${failure}`, FAILURES[failure]);
};
