const { Channel, channel } = require('diagnostics_channel');
const { invalidArgType } = require('internal/errors');
const { validateFunction } = require('internal/validators');

const EVENTS = ['start', 'end', 'asyncStart', 'asyncEnd', 'error'];

function channelFor(nameOrChannels, event) {
  if (typeof nameOrChannels === 'string') return channel(`tracing:${nameOrChannels}:${event}`);
  if (typeof nameOrChannels !== 'object') {
    throw invalidArgType('nameOrChannels', ['string', 'object', 'TracingChannel'], nameOrChannels);
  }
  const given = nameOrChannels[event];
  if (Object.getPrototypeOf(given) && given instanceof Channel) return given;
  throw invalidArgType(`nameOrChannels.${event}`, 'Channel', given);
}

/** The five channels that describe the course of one kind of operation. */
class TracingChannel {
  constructor(nameOrChannels) {
    for (const event of EVENTS) Object.defineProperty(this, event, { value: channelFor(nameOrChannels, event) });
  }

  get hasSubscribers() {
    return EVENTS.some((event) => this[event].hasSubscribers);
  }

  subscribe(handlers) {
    for (const event of EVENTS) if (handlers[event]) this[event].subscribe(handlers[event]);
  }

  unsubscribe(handlers) {
    const removals = EVENTS.filter((event) => handlers[event]).map((event) => this[event].unsubscribe(handlers[event]));
    return removals.every(Boolean);
  }

  #publishError(context, error) {
    context.error = error;
    this.error.publish(context);
  }

  /** Runs the synchronous part of an operation between 'start' and 'end'. */
  #trace(context, body) {
    return this.start.runStores(context, () => {
      try {
        return body();
      } catch (error) {
        this.#publishError(context, error);
        throw error;
      } finally {
        this.end.publish(context);
      }
    });
  }

  traceSync(fn, context = {}, thisArg = undefined, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(fn, thisArg, args);
    return this.#trace(context, () => {
      const result = Reflect.apply(fn, thisArg, args);
      context.result = result;
      return result;
    });
  }

  tracePromise(fn, context = {}, thisArg = undefined, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(fn, thisArg, args);
    const publishSettled = () => {
      this.asyncStart.publish(context);
      this.asyncEnd.publish(context);
    };
    const onResolved = (result) => {
      context.result = result;
      publishSettled();
      return result;
    };
    const onRejected = (error) => {
      this.#publishError(context, error);
      publishSettled();
      return Promise.reject(error);
    };
    return this.#trace(context, () => Promise.resolve(Reflect.apply(fn, thisArg, args)).then(onResolved, onRejected));
  }

  traceCallback(fn, position = -1, context = {}, thisArg = undefined, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(fn, thisArg, args);
    const callback = args.at(position);
    validateFunction(callback, 'callback');

    const tracing = this;
    function tracedCallback(...results) {
      if (results[0]) tracing.#publishError(context, results[0]);
      else context.result = results[1];
      return tracing.asyncStart.runStores(context, () => {
        try {
          return Reflect.apply(callback, this, results);
        } finally {
          tracing.asyncEnd.publish(context);
        }
      });
    }
    return this.#trace(context, () => Reflect.apply(fn, thisArg, args.with(position, tracedCallback)));
  }
}

module.exports = TracingChannel;
