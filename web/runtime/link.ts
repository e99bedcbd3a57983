import type { Runtime } from './assets.ts';
import { codedError } from './errors.ts';
import { startTimer } from './platform.ts';
import * as pool from './pool.ts';
import type { Addressed, Batch, Call, Frame, Notice, Reply, Settings, ToSandbox, WireEntry } from './protocol.ts';
import { concat, decodeBatch, encodeFrame } from './protocol.ts';
import type { Thread, ThreadListener } from './thread.ts';

/** A job, terminal or call that messages are addressed to. */
export interface Receiver {
  kind: 'call' | 'job' | 'terminal';
  receive(frame: Frame<Addressed>): void;
  /** The worker is gone. Whatever it had not acted on yet is sent again to its replacement. */
  lost(reason: string): void;
  /** The sandbox cannot go on. */
  failed(error: Error): void;
}

export interface LinkOwner {
  /** What a fresh worker needs to become this sandbox. */
  opening(): { settings: Settings; entries: WireEntry[]; payload: Uint8Array };
  notice(frame: Frame<Notice>): void;
  lost(): void;
}

interface Outgoing {
  frame: Batch;
  isReply: boolean;
  onHandled?: () => void;
}

const tickMs = 100;

let lastId = 0;
export const newId = () => ++lastId;

export const disposedError = () => codedError('ERR_SANDBOX_DISPOSED', 'The sandbox has been disposed');

/** A sandbox's line to whichever worker serves it. Messages take effect once and in order, even if it is replaced. */
export class Link implements pool.Tenant, ThreadListener {
  readonly #runtime: Runtime;
  readonly #owner: LinkOwner;
  readonly #receivers = new Map<number, Receiver>();
  #posted: Outgoing[] = [];
  #unposted: Outgoing[] = [];
  #thread?: Thread;
  #session = { id: 0, handled: 0 };
  #flushing = false;
  disposed = false;

  constructor(runtime: Runtime, owner: LinkOwner) {
    this.#runtime = runtime;
    this.#owner = owner;
  }

  get state() {
    if ([...this.#receivers.values()].some(({ kind }) => kind !== 'call')) return 'running';
    return this.#flushing || this.#receivers.size + this.#posted.length > 0 ? 'busy' : 'idle';
  }

  attach(id: number, receiver: Receiver): void {
    if (this.disposed) receiver.failed(disposedError());
    else this.#receivers.set(id, receiver);
  }

  detach(id: number): void {
    this.#receivers.delete(id);
  }

  send(message: ToSandbox, payload?: Uint8Array, onHandled?: () => void): void {
    if (this.disposed) return;
    this.#unposted.push({ frame: encodeFrame(message, payload), isReply: message.type === 'reply', onHandled });
    this.#flush();
  }

  /** Returns a function that sends a reply, unless the worker that is now serving has gone by then. */
  replier(): (reply: Reply, payload?: Uint8Array) => void {
    const session = this.#session;
    return (reply, payload) => {
      if (this.#thread && session === this.#session) this.send(reply, payload);
    };
  }

  /** Replaces the worker unless it acts on all that has been sent so far within that time. */
  insist(patienceMs: number): void {
    const thread = this.#thread;
    const last = this.#unposted.at(-1);
    // Time is counted in ticks, so that a page which was itself busy or asleep does not blame the worker.
    let ticksLeft = patienceMs / tickMs;
    const tick = () => {
      if (!thread || thread !== this.#thread || !last || !this.#posted.includes(last)) return;
      if (--ticksLeft > 0) return startTimer(tick, tickMs);
      thread.terminate();
      this.#replace('it stopped answering');
    };
    startTimer(tick, tickMs);
  }

  call(call: Call, payload?: Uint8Array, id = newId()): Promise<Frame<Reply>> {
    return new Promise((resolve, reject) => {
      let handled = false;
      const fail = (error: Error) => {
        this.detach(id);
        reject(error);
      };
      this.send({ type: 'call', id, ...call }, payload, () => {
        handled = true;
      });
      this.attach(id, {
        kind: 'call',
        receive: ({ message, payload }) => {
          if (message.type !== 'reply') return;
          if (message.error) return fail(codedError(message.error.code, message.error.message));
          this.detach(id);
          resolve({ message, payload });
        },
        lost: (reason) => handled && fail(codedError('ERR_RUNTIME_WORKER', `The worker was replaced: ${reason}`)),
        failed: fail,
      });
    });
  }

  receive(batch: Batch): void {
    const frames = decodeBatch(batch);
    const receipt = frames.pop()?.message;
    // The last words of the sandbox that had this thread before are not ours to hear.
    if (receipt?.type !== 'receipt' || receipt.id !== this.#session.id) return;
    const handled = this.#posted.splice(0, (receipt.count ?? 0) - this.#session.handled);
    this.#session.handled += handled.length;
    for (const { onHandled } of handled) onHandled?.();
    for (const { message, payload } of frames) {
      if (message.type === 'receipt' || this.disposed) break;
      if (message.type === 'call' || !('id' in message)) this.#owner.notice({ message, payload });
      else this.#receivers.get(message.id)?.receive({ message, payload });
    }
    this.#stateChanged();
  }

  died(reason: string): void {
    // A message that kills a fresh worker would kill the next one too.
    if (this.#session.handled === 0) this.#fail(codedError('ERR_RUNTIME_WORKER', `The worker died: ${reason}`));
    this.#replace(reason);
  }

  evict(): void {
    if (this.#thread) this.#thread.listener = undefined;
    this.#thread = undefined;
  }

  dispose(): void {
    const thread = this.#thread;
    const wasIdle = this.state === 'idle';
    this.disposed = true;
    this.#fail(disposedError());
    if (!thread) return;
    this.evict();
    // A thread that was at work may be stuck, so nobody inherits it.
    if (wasIdle) this.#giveBack(thread);
    else {
      thread.terminate();
      pool.discard(this);
    }
  }

  #giveBack(thread: Thread): void {
    thread.send(encodeFrame({ type: 'close' }));
    thread.setAwaited(false);
    pool.release(this);
  }

  #replace(reason: string): void {
    this.evict();
    pool.discard(this);
    // A reply means nothing to any worker but the one that asked.
    this.#unposted = [...this.#posted, ...this.#unposted].filter(({ isReply }) => !isReply);
    this.#posted = [];
    this.#owner.lost();
    for (const receiver of [...this.#receivers.values()]) receiver.lost(reason);
    if (this.#unposted.length > 0) this.#flush();
  }

  #fail(error: Error): void {
    this.#posted = [];
    this.#unposted = [];
    for (const receiver of [...this.#receivers.values()]) receiver.failed(error);
  }

  /** Posts all that is sent in this turn as one batch, on a thread that it first acquires if need be. */
  async #flush(): Promise<void> {
    if (this.#flushing) return;
    this.#flushing = true;
    try {
      await null;
      if (this.disposed) return;
      const thread = this.#thread ?? (await pool.acquire(this, this.#runtime));
      if (this.disposed) return this.#giveBack(thread);
      if (thread !== this.#thread) this.#open(thread);
      thread.send(concat(this.#unposted.map(({ frame }) => frame)));
      this.#posted = this.#posted.concat(this.#unposted);
      this.#unposted = [];
    } catch (error) {
      this.#fail(error as Error);
    } finally {
      this.#flushing = false;
      this.#stateChanged();
    }
  }

  #open(thread: Thread): void {
    const { settings, entries, payload } = this.#owner.opening();
    this.#thread = thread;
    this.#session = { id: newId(), handled: 0 };
    thread.listener = this;
    thread.send(encodeFrame({ type: 'open', id: this.#session.id, settings, entries }, payload));
  }

  #stateChanged(): void {
    this.#thread?.setAwaited([...this.#receivers.values()].some(({ kind }) => kind !== 'terminal'));
    pool.stateChanged(this);
  }
}
