const { invalidArgType } = require('internal/errors');
const { validateFunction } = require('internal/validators');

// Channels are held weakly, and strongly only while somebody listens.
const channels = new Map();
const active = new Set();
const collected = new FinalizationRegistry((name) => {
  if (!channels.get(name)?.deref()) channels.delete(name);
});

/** The fault of a subscriber must not reach the publisher. */
function throwLater(error) {
  process.nextTick(() => {
    throw error;
  });
}

function noteListeners(channel) {
  if (channel._subscribers.length > 0 || channel._stores.size > 0) active.add(channel);
  else active.delete(channel);
}

function runInStore(store, transform, data, next) {
  let context;
  try {
    context = transform ? transform(data) : data;
  } catch (error) {
    throwLater(error);
    return next();
  }
  return store.run(context, next);
}

class Channel {
  constructor(name) {
    // It is replaced, never changed, so a publication is safe from its own subscribers.
    this._subscribers = [];
    this._stores = new Map();
    this.name = name;
    channels.set(name, new WeakRef(this));
    collected.register(this, name);
  }

  subscribe(subscription) {
    validateFunction(subscription, 'subscription');
    this._subscribers = [...this._subscribers, subscription];
    noteListeners(this);
  }

  unsubscribe(subscription) {
    const index = this._subscribers.indexOf(subscription);
    if (index < 0) return false;
    this._subscribers = this._subscribers.toSpliced(index, 1);
    noteListeners(this);
    return true;
  }

  bindStore(store, transform) {
    this._stores.set(store, transform);
    noteListeners(this);
  }

  unbindStore(store) {
    const wasBound = this._stores.delete(store);
    noteListeners(this);
    return wasBound;
  }

  get hasSubscribers() {
    return active.has(this);
  }

  publish(data) {
    for (const subscriber of this._subscribers) {
      try {
        subscriber(data, this.name);
      } catch (error) {
        throwLater(error);
      }
    }
  }

  runStores(data, fn, thisArg, ...args) {
    let run = () => {
      this.publish(data);
      return Reflect.apply(fn, thisArg, args);
    };
    for (const [store, transform] of this._stores) run = runInStore.bind(null, store, transform, data, run);
    return run();
  }
}

function channel(name) {
  const known = channels.get(name)?.deref();
  if (known) return known;
  if (typeof name !== 'string' && typeof name !== 'symbol') throw invalidArgType('channel', ['string', 'symbol'], name);
  return new Channel(name);
}

module.exports = {
  channel,
  hasSubscribers: (name) => channels.get(name)?.deref()?.hasSubscribers ?? false,
  subscribe: (name, subscription) => channel(name).subscribe(subscription),
  tracingChannel: (nameOrChannels) => new (require('./tracing'))(nameOrChannels),
  unsubscribe: (name, subscription) => channel(name).unsubscribe(subscription),
  Channel,
};
