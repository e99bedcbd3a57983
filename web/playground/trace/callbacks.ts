import type { Position, TraceEvent } from '../../runtime/trace.ts';
import type { EventOf } from './recording.ts';

/** A callback's stay in a queue, between two event indexes. */
export interface Callback {
  event: EventOf<'queue'>;
  name: string;
  /** The line that queued it or, for one of Node's own, the line that began the work which it carries on. */
  origin: Position | undefined;
  queued: number;
  /** Infinity if it was still waiting when the trace ended. */
  left: number;
}

/** Plain words for the least telling of Node's names. */
const plainNames = new Map([
  ['TickObject', 'nextTick'],
  ['FSReqCallback', 'fs'],
  ['FSReqPromise', 'fs/promises'],
]);

export class CallbackLog {
  readonly #all: Callback[] = [];
  readonly #byId = new Map<number, Callback>();

  /** Takes in the next event, and returns the callback that it is about. */
  add(event: TraceEvent, index: number, running: Callback | undefined): Callback | undefined {
    if (!('id' in event)) return undefined;
    if (event.type === 'queue') {
      const earlier = this.#byId.get(event.id);
      if (earlier) earlier.left = Math.min(earlier.left, index);
      const name = plainNames.get(event.name) ?? event.name;
      const callback = {
        event,
        name,
        origin: event.at ?? running?.origin,
        queued: index,
        left: Number.POSITIVE_INFINITY,
      };
      this.#all.push(callback);
      this.#byId.set(event.id, callback);
      return callback;
    }
    // One that runs many times waits until its last run, or until it is cancelled.
    const callback = this.#byId.get(event.id);
    if (callback && event.type !== 'done') callback.left = index;
    return callback;
  }

  /** The callbacks that wait at this event, in the order in which they will run. */
  waitingAt(index: number): Callback[] {
    const waiting = this.#all.filter(({ queued, left }) => queued <= index && index < left);
    const due = ({ event }: Callback) => event.time + (event.lane === 'timers' ? (event.number ?? 0) : 0);
    return waiting.sort((a, b) => due(a) - due(b));
  }
}
