// What tests, suites and hooks share: a function, run under a time limit and a signal, that passes or fails.

const { AsyncLocalStorage, AsyncResource } = require('async_hooks');
const { AbortError } = require('internal/errors');
const { onAbort } = require('internal/events/statics');
const { validateAbortSignal, validateNumber } = require('internal/validators');
const { MAX_DELAY, clearTimeout, now, setTimeout } = require('./clock');
const { asFailure, isCancellation, testFailure } = require('./failure');

/** Holds the task whose function, or whatever that has started, is running. */
const running = new AsyncLocalStorage();

class Task {
  error = null;
  cancelled = false;
  startTime = null;
  endTime = null;
  #controller = null;
  #stopped = Promise.withResolvers();
  #scope = new AsyncResource('Test');
  #forgetSignal;

  constructor(fn, { signal, timeout }, location) {
    this.fn = fn;
    this.location = location;
    if (timeout !== undefined && timeout !== null && timeout !== Number.POSITIVE_INFINITY) {
      validateNumber(timeout, 'options.timeout', 0, MAX_DELAY);
      this.timeout = timeout;
    }
    validateAbortSignal(signal, 'options.signal');
    this.outerSignal = signal;
    if (signal && !signal.aborted) this.#forgetSignal = onAbort(signal, () => this.isAborted());
  }

  get signal() {
    this.#controller ??= new AbortController();
    if (this.stopped) this.#controller.abort();
    return this.#controller.signal;
  }

  get duration() {
    return Number(this.endTime - this.startTime) / 1e6;
  }

  /** Tells whether the task has been told to stop, and takes note if its outer signal is why. */
  isAborted() {
    if (this.outerSignal?.aborted && !this.stopped) {
      const reason = this.outerSignal.reason ?? new AbortError('The test was aborted');
      this.cancel(
        Object.assign(Object(reason) === reason ? reason : testFailure(reason), { failureType: 'testAborted' }),
      );
    }
    return this.stopped === true;
  }

  /** Aborts the task's signal, and ends the wait for its function. */
  stop() {
    this.stopped = true;
    this.#controller?.abort();
    this.#stopped.resolve();
  }

  fail(error) {
    this.error ??= error;
  }

  cancel(error) {
    if (this.endTime !== null || this.error !== null) return;
    this.fail(error ?? testFailure('test did not finish before its parent and was cancelled', 'cancelledByParent'));
    this.cancelled = true;
    this.stop();
  }

  noteThrown(thrown) {
    const error = asFailure(thrown, 'testCodeFailure');
    if (isCancellation(error)) this.cancel(error);
    else this.fail(error);
  }

  begin() {
    this.startTime ??= now();
  }

  end() {
    this.endTime ??= now();
    this.startTime ??= this.endTime;
    this.#forgetSignal?.();
  }

  invoke(context, ...args) {
    return this.#scope.runInAsyncScope(() => running.run(this, Reflect.apply, this.fn, context, [context, ...args]));
  }

  /** Calls the function, and returns a promise of its completion in whichever style it is written. */
  call(context) {
    if (this.fn.length !== 2) return this.invoke(context);
    const { promise, resolve, reject } = Promise.withResolvers();
    let calls = 0;
    const done = (error) => {
      if (++calls === 2) throw testFailure('callback invoked multiple times', 'multipleCallbackInvocations');
      if (error) reject(error);
      else resolve();
    };
    const result = this.invoke(context, done);
    if (!(result instanceof Promise)) return promise;
    this.fail(testFailure('passed a callback but also returned a Promise', 'callbackAndPromisePresent'));
    return result;
  }

  /** Waits for what `work` returns, for no longer than the time limit and the signal allow. */
  async limit(work) {
    const { timeout } = this;
    const expire = () => this.cancel(testFailure(`test timed out after ${timeout}ms`, 'testTimeoutFailure'));
    const timer = timeout === undefined ? undefined : setTimeout(expire, timeout).unref();
    try {
      await Promise.race([work(), this.#stopped.promise]);
    } finally {
      clearTimeout(timer);
    }
  }
}

module.exports = { Task, running };
