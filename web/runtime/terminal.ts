import { notify } from './errors.ts';
import { checkEnv, SandboxJob, signalPatienceMs } from './job.ts';
import { type Link, newId, type Receiver } from './link.ts';
import { Output } from './output.ts';
import type { TerminalState } from './protocol.ts';
import type { Completion, Terminal, TerminalOptions } from './types.ts';

/** The worker makes a session when it first hears of one, so a terminal outlives its worker, bar its variables. */
export function openTerminal(link: Link, options: TerminalOptions): Terminal {
  const size = checkSize(options.columns ?? 80, options.rows ?? 24);
  const state: TerminalState = { id: newId(), ...size, env: checkEnv(options.env), cwd: '/app' };
  const { onBackgroundOutput = () => {} } = options;
  const output = new Output(link, state.id);
  let job: SandboxJob | undefined;
  let closed = false;

  const receiver: Receiver = {
    kind: 'terminal',
    receive({ message, payload }) {
      if (job && !job.finished) return job.receive({ message, payload });
      if (message.type !== 'stdout' && message.type !== 'stderr') return;
      notify([onBackgroundOutput], output.decode(message.type, payload));
      output.consumed(payload.length);
    },
    lost() {},
    failed() {},
  };

  function use() {
    if (closed) throw new Error('The terminal is closed');
    link.attach(state.id, receiver);
  }

  return {
    get cwd() {
      return state.cwd;
    },
    run(command, runOptions = {}) {
      if (job && !job.finished) throw new Error('The terminal is still running a command');
      use();
      job = new SandboxJob(link, command, runOptions, { state, output });
      return job;
    },
    resize(columns, rows) {
      Object.assign(state, checkSize(columns, rows));
      if (job && !closed) link.send({ type: 'resize', terminal: state });
    },
    async complete(line) {
      use();
      const { message } = await link.call({ op: 'complete', terminal: state, command: line });
      const { word, candidates } = message.value as { word: string; candidates: Completion['candidates'] | null };
      return { start: line.length - word.length, candidates: candidates ?? [] };
    },
    close() {
      if (closed) return;
      closed = true;
      job?.kill();
      link.detach(state.id);
      link.send({ type: 'closeTerminal', id: state.id });
      link.insist(signalPatienceMs);
    },
  };
}

function checkSize(columns: number, rows: number) {
  const isValid = (count: number) => Number.isInteger(count) && count > 0 && count <= 0xffff;
  if (!isValid(columns) || !isValid(rows)) throw new RangeError('Columns and rows must be positive integers');
  return { columns, rows };
}
