import { checkData } from './entries.ts';
import { disposedError, type Link, newId, type Receiver } from './link.ts';
import { Output } from './output.ts';
import { type Addressed, type Frame, noBytes, type TerminalState, toBytes, toText } from './protocol.ts';
import type { Job, JobEvent, JobResult, OutputEvent, RunOptions, Signal } from './types.ts';

const signals: Signal[] = ['SIGHUP', 'SIGINT', 'SIGQUIT', 'SIGKILL', 'SIGUSR1', 'SIGUSR2', 'SIGTERM'];
const killedCode = 137;
const abortedCode = 134;

/** A killed job ends after this long, even if its worker has not said so. */
const killDeadlineMs = 150;
/** How long a worker may leave a signal, or a new command, unanswered before it is replaced. */
export const signalPatienceMs = 2000;
const startPatienceMs = 10_000;
const ctrlC = '\x03';
const longestTimeoutMs = 2 ** 31 - 1;

export interface JobTerminal {
  state: TerminalState;
  output: Output;
}

interface Reader {
  /** Bytes of output that have come since the reader began, and that it has not yet worked through. */
  unconsumed: number;
  wake?: () => void;
}

export class SandboxJob implements Job, Receiver {
  readonly kind = 'job';
  readonly done: Promise<JobResult>;
  finished = false;
  readonly #id = newId();
  readonly #link: Link;
  readonly #terminal?: JobTerminal;
  readonly #output: Output;
  readonly #printed = { stdout: '', stderr: '' };
  readonly #cleanups: (() => void)[] = [];
  #settle!: { resolve(result: JobResult): void; reject(error: Error): void };
  #started = false;
  #unread: JobEvent[] = [];
  #reader?: Reader;

  constructor(link: Link, command: string, options: RunOptions, terminal?: JobTerminal) {
    const { env, stdin, timeout, signal, trace } = options;
    if (typeof command !== 'string') throw new TypeError('The command must be a string');
    if (timeout !== undefined && !(timeout > 0)) throw new RangeError('The timeout must be a positive number');
    if (link.disposed) throw disposedError();
    const input = stdin === undefined ? undefined : checkData(stdin, 'stdin');
    this.#link = link;
    this.#terminal = terminal;
    this.#output = terminal?.output ?? new Output(link, this.#id);
    this.done = new Promise((resolve, reject) => {
      this.#settle = { resolve, reject };
    });
    // Someone who only iterates hears of a failure there.
    this.done.catch(() => {});
    if (signal?.aborted) {
      this.#finish(killedCode);
      return;
    }
    link.attach(this.#id, this);
    const message = { id: this.#id, command, env: checkEnv(env), trace: Boolean(trace), terminal: terminal?.state };
    link.send({ type: 'run', ...message }, noBytes, () => {
      this.#started = true;
      if (timeout !== undefined && timeout <= longestTimeoutMs) this.#after(timeout, () => this.#timeOut(timeout));
    });
    link.insist(startPatienceMs);
    if (input) {
      this.write(input);
      this.end();
    }
    const kill = () => this.kill();
    signal?.addEventListener('abort', kill);
    this.#cleanups.push(() => signal?.removeEventListener('abort', kill));
  }

  write(data: string | Uint8Array): void {
    const bytes = checkData(data, 'the input');
    if (this.finished) return;
    this.#link.send({ type: 'input', id: this.#id }, bytes);
    if (this.#terminal && data === ctrlC) this.#link.insist(signalPatienceMs);
  }

  end(): void {
    if (!this.finished) this.#link.send({ type: 'end', id: this.#id });
  }

  kill(signal: Signal = 'SIGKILL'): void {
    if (!signals.includes(signal)) throw new TypeError(`The signal must be one of ${signals.join(', ')}`);
    if (this.finished) return;
    this.#link.send({ type: 'signal', id: this.#id, signal });
    this.#link.insist(signalPatienceMs);
    if (signal === 'SIGKILL') this.#after(killDeadlineMs, () => this.#finish(killedCode));
  }

  async *[Symbol.asyncIterator](): AsyncIterator<JobEvent> {
    if (this.#reader) throw new Error('A job can have only one reader at a time');
    const reader: Reader = { unconsumed: 0 };
    this.#reader = reader;
    try {
      while (this.#unread.length > 0 || !this.finished) {
        const owed = reader.unconsumed;
        for (const event of this.#unread.splice(0)) yield event;
        this.#consume(owed);
        if (this.#unread.length > 0 || this.finished) continue;
        await new Promise<void>((wake) => {
          reader.wake = wake;
        });
      }
      await this.done;
    } finally {
      this.#consume(reader.unconsumed);
      this.#reader = undefined;
    }
  }

  receive({ message, payload }: Frame<Addressed>): void {
    if (message.type === 'exit') {
      if (this.#terminal && message.cwd) this.#terminal.state.cwd = message.cwd;
      this.#finish(message.code ?? 0);
    } else if (message.type === 'trace') {
      this.#emit({ type: 'trace', events: JSON.parse(toText(payload)) });
    } else if (message.type !== 'reply') {
      this.#emit(this.#output.decode(message.type, payload));
      if (this.#reader) this.#reader.unconsumed += payload.length;
      else this.#output.consumed(payload.length);
    }
  }

  lost(reason: string): void {
    if (!this.#started) return;
    this.#say(`the sandbox was restarted, and its files kept: ${reason}`);
    this.#finish(abortedCode);
  }

  failed(error: Error): void {
    // Disposing is a way to stop a job, not a failure.
    if (!this.#link.disposed) this.#settle.reject(error);
    this.#finish(killedCode);
  }

  #consume(bytes: number): void {
    if (!this.#reader) return;
    const owed = Math.min(bytes, this.#reader.unconsumed);
    this.#reader.unconsumed -= owed;
    if (!this.finished) this.#output.consumed(owed);
  }

  #emit(event: JobEvent): void {
    if (event.type !== 'trace') this.#printed[event.type] += event.text;
    this.#unread.push(event);
    this.#reader?.wake?.();
  }

  #say(message: string): void {
    const text = `nodeglass: ${message}\n`;
    this.#emit({ type: 'stderr', text, bytes: toBytes(text) });
  }

  #timeOut(timeout: number): void {
    this.kill();
    this.#cleanups.push(() => this.#say(`stopped at the time limit of ${timeout} ms`));
  }

  #after(delay: number, action: () => void): void {
    if (this.finished) return;
    const timer = setTimeout(action, delay);
    this.#cleanups.push(() => clearTimeout(timer));
  }

  #finish(exitCode: number): void {
    if (this.finished) return;
    for (const type of ['stdout', 'stderr'] satisfies OutputEvent['type'][]) {
      const text = this.#output.leftover(type);
      if (text) this.#emit({ type, text, bytes: noBytes });
    }
    for (const cleanup of this.#cleanups) cleanup();
    // A terminal's output goes on, so what the reader still owes must not hold the next command back.
    if (this.#terminal) this.#consume(Number.POSITIVE_INFINITY);
    this.finished = true;
    this.#link.detach(this.#id);
    this.#settle.resolve({ exitCode, ...this.#printed });
    this.#reader?.wake?.();
  }
}

export function checkEnv(env: Record<string, string> = {}): Record<string, string> {
  const defined = Object.entries(env).filter(([, value]) => value !== undefined);
  return Object.fromEntries(defined.map(([name, value]) => [name, String(value)]));
}
