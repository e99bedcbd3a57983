// A clock that moves only when told to, and the timers that wait for it.

const { MAX_DELAY } = require('./clock');

class Timeout {
  constructor(schedule, callback, args, interval) {
    Object.assign(this, { id: schedule.nextId++, callback, args, interval, runAt: undefined });
    Object.defineProperty(this, 'schedule', { value: schedule });
  }

  hasRef() {
    return true;
  }

  ref() {
    return this;
  }

  unref() {
    return this;
  }

  refresh() {
    return this;
  }

  close() {
    this.schedule.remove(this);
    return this;
  }

  [Symbol.dispose]() {
    this.close();
  }
}

class Schedule {
  nextId = 1;
  // In the order in which they will run.
  timers = [];

  constructor(now) {
    this.now = now;
  }

  /** A delay of -1 puts an immediate ahead of any timeout. */
  add(callback, args, delay, repeats) {
    const wait = delay > MAX_DELAY ? 1 : Number(delay) || 0;
    const timer = new Timeout(this, callback, args, repeats ? Math.max(wait, 1) : undefined);
    this.#insert(timer, this.now + wait);
    return timer;
  }

  #placeOf({ runAt, id }) {
    let [low, high] = [0, this.timers.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.timers[middle].runAt - runAt || this.timers[middle].id - id) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  #insert(timer, runAt) {
    timer.runAt = runAt;
    this.timers.splice(this.#placeOf(timer), 0, timer);
  }

  remove(timer) {
    const place = timer instanceof Timeout ? this.#placeOf(timer) : -1;
    if (place >= 0 && this.timers[place] === timer) this.timers.splice(place, 1);
  }

  advance(time) {
    this.now += time;
    while (this.timers[0]?.runAt <= this.now) {
      const timer = this.timers.shift();
      if (timer.interval !== undefined) this.#insert(timer, timer.runAt + timer.interval);
      Reflect.apply(timer.callback, undefined, timer.args);
    }
  }
}

module.exports = Schedule;
