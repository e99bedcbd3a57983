// Reads a trace once, so that the state at any event can be looked up without replaying what came before.
import type { Position, TraceEvent } from '../../runtime/trace.ts';
import { isInPackage } from '../project/paths.ts';
import { type Callback, CallbackLog } from './callbacks.ts';
import { ModuleLog } from './modules.ts';

export type EventOf<Type extends TraceEvent['type']> = Extract<TraceEvent, { type: Type }>;

/** A loader function that has been entered. */
export interface Frame {
  call: EventOf<'call'>;
  caller: Frame | undefined;
  /** The innermost module whose code is running, in this frame or a caller. */
  wrap: EventOf<'wrap'> | undefined;
}

/** One `require` or `import`, with the indexes of the events that answered it. */
export interface Request {
  /** Such as `require('./a')`. */
  call: string;
  /** The file that asks. */
  asker: string | undefined;
  lookups: number[];
}

/** An event, and what was going on when it happened. */
export interface Moment {
  event: TraceEvent;
  frame: Frame | undefined;
  request: Request | undefined;
  phase: EventOf<'phase'> | undefined;
  running: Callback | undefined;
  /** The callback that the event is about. */
  callback: Callback | undefined;
  /** The line to point at. */
  at: Position | undefined;
  /** How many writes there have been, this event included. */
  writes: number;
}

export class Recording {
  readonly moments: Moment[] = [];
  readonly writes: EventOf<'write'>[] = [];
  readonly callbacks = new CallbackLog();
  readonly modules = new ModuleLog();
  /** The index of the event that ends the bootstrap. */
  readonly mainIndex: number;
  readonly truncation: EventOf<'truncated'> | undefined;

  #frame: Frame | undefined;
  #request: Request | undefined;
  #phase: EventOf<'phase'> | undefined;
  readonly #running: (Callback | undefined)[] = [];
  readonly #requestFor = new Map<string, Request | undefined>();

  constructor(readonly events: TraceEvent[]) {
    const mainIndex = events.findIndex((event) => event.type === 'bootstrap' && event.name === 'main');
    this.mainIndex = Math.max(mainIndex, 0);
    this.truncation = events.find((event) => event.type === 'truncated');
    for (const [index, event] of events.entries()) {
      const callback = this.callbacks.add(event, index, this.#running.at(-1));
      this.#followLoader(event, index);
      this.#followLoop(event, callback);
      this.modules.add(event, index, this.#request?.asker);
      this.moments.push({
        event,
        frame: this.#frame,
        request: this.#request,
        phase: this.#phase,
        running: this.#running.at(-1),
        callback,
        at: event.at ?? callback?.origin,
        writes: this.writes.length,
      });
    }
  }

  /** The failed request that a person would ask about: one whose error was printed, or else their own first. */
  findFailure(): number | undefined {
    const failures = this.moments.flatMap(({ event }, index) => (event.type === 'failed' ? [index] : []));
    const errorOutput = this.writes.flatMap((write) => (write.number === 2 ? [write.text] : [])).join('');
    const wasPrinted = (index: number) => {
      const [message] = (this.events[index] as EventOf<'failed'>).text?.split('\n') ?? [];
      return message && errorOutput.includes(message);
    };
    const isOwn = (index: number) => !isInPackage(this.moments[index]?.request?.asker ?? '');
    return failures.findLast(wasPrinted) ?? failures.find(isOwn);
  }

  #followLoader(event: TraceEvent, index: number): void {
    switch (event.type) {
      case 'call':
        if (event.name === '_resolveFilename' && this.#frame?.call.name !== '_load') {
          this.#request = { call: `require.resolve('${event.text}')`, asker: event.at?.file, lookups: [] };
        }
        this.#frame = { call: event, caller: this.#frame, wrap: this.#frame?.wrap };
        break;
      case 'return':
        this.#frame = this.#frame?.caller;
        break;
      case 'wrap':
        this.#frame &&= { ...this.#frame, wrap: event };
        break;
      case 'request':
        this.#request = { call: `${event.name}('${event.text}')`, asker: event.path, lookups: [] };
        break;
      case 'resolved':
      case 'probe':
      case 'field':
      case 'failed':
        this.#request?.lookups.push(index);
        break;
      case 'cache':
        this.#request?.lookups.push(index);
        if (event.outcome === 'miss') this.#requestFor.set(event.path, this.#request);
        break;
      case 'loaded':
      case 'evict':
        this.#request = this.#requestFor.get(event.path) ?? this.#request;
        break;
    }
  }

  #followLoop(event: TraceEvent, callback: Callback | undefined): void {
    if (event.type === 'phase') this.#phase = event;
    else if (event.type === 'run') this.#running.push(callback);
    else if (event.type === 'done') this.#running.pop();
    else if (event.type === 'write') this.writes.push(event);
    else if (event.type === 'exit' || (event.type === 'process-event' && /^(beforeExit|exit)$/.test(event.name))) {
      this.#phase = undefined;
    }
  }
}
