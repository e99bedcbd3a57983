import { effect, signal } from '@preact/signals';
import type { Terminal as Xterm } from '@xterm/xterm';
import type { Job, Sandbox, Terminal, TraceEvent } from '../../runtime/index.ts';
import { projectRoot } from '../project/paths.ts';
import type { LinkTargets } from '../terminal/links.ts';
import { Prompt } from '../terminal/prompt.ts';
import { printable, Screen } from '../terminal/screen.ts';
import type { Machine } from './machine.ts';
import { reasonOf } from './notices.ts';
import { colourScheme, commandHistory, screenReader } from './preferences.ts';

export interface Outcome {
  exitCode: number;
  /** The end of what the command printed. */
  tail: string;
  /** Only if the command was traced. */
  trace?: TraceEvent[];
}

export interface ShellHost extends LinkTargets {
  started(): void;
  finished(outcome: Outcome): void;
}

interface Run {
  job?: Job;
  isCancelled?: boolean;
  /** Keys pressed before the job could start. */
  typedAhead: string;
}

const tailLength = 16_384;
const dim = (text: string) => `\x1b[90m${text}\x1b[0m`;

/** The terminal pane's shell: it joins xterm.js, the prompt and the sandbox's terminal. */
export class Shell {
  readonly element = Object.assign(document.createElement('div'), { className: 'screen' });
  readonly isRunning = signal(false);
  readonly isRecording = signal(false);
  /** That of the last command. */
  readonly exitCode = signal(0);
  readonly #xterm = this.#openXterm();
  readonly #screen = new Screen(this.#xterm);
  readonly #prompt = new Prompt(this.#screen, {
    history: commandHistory,
    cwd: () => this.#session?.terminal.cwd ?? projectRoot,
    complete: async (line) => (await this.#terminal()).complete(line),
    submit: (command) => void this.#execute(command, false),
  });
  #session: { box: Sandbox; terminal: Terminal } | undefined;
  #run: Run | undefined;
  #idle = Promise.resolve();
  #stopFollowingPreferences: (() => void) | undefined;

  constructor(
    readonly machine: Machine,
    readonly host: ShellHost,
  ) {
    void this.#screen.print(dim('Type a command, or `help`.\n'));
    this.#prompt.show();
  }

  /** Runs a command in the project's folder, in place of any that is running. */
  async run(command: string, trace: boolean): Promise<void> {
    while (this.#run) {
      this.#kill(this.#run);
      await this.#idle;
    }
    const isElsewhere = this.#prompt.host.cwd() !== projectRoot;
    await this.#execute(isElsewhere ? `(cd ${projectRoot} && ${command})` : command, trace);
  }

  /** Ends the running command or, if there is none, the background jobs. */
  stop(): void {
    if (this.#run) {
      this.#kill(this.#run);
    } else {
      this.#session?.terminal.close();
      this.#session = undefined;
      this.#prompt.show();
    }
  }

  clear(): void {
    this.#screen.clear();
  }

  async focus(): Promise<void> {
    const xterm = await this.#xterm;
    // Its pane may only now be appearing.
    requestAnimationFrame(() => xterm.focus());
  }

  async dispose(): Promise<void> {
    this.stop();
    await this.#idle;
    await this.#screen.print('');
    this.#stopFollowingPreferences?.();
    (await this.#xterm).dispose();
  }

  #kill(run: Run): void {
    run.isCancelled = true;
    run.job?.kill();
  }

  async #openXterm(): Promise<Xterm> {
    const { openXterm, pageTheme } = await import('../terminal/xterm.ts');
    const xterm = openXterm(this.element, {
      ...this.host,
      input: (data) => this.#input(data),
      wantsTab: () => this.#run !== undefined || !this.#prompt.isEmpty,
      resized: (columns, rows) => {
        this.#session?.terminal.resize(columns, rows);
        this.#screen.redraw();
      },
    });
    this.#stopFollowingPreferences = effect(() => {
      xterm.options.theme = pageTheme(colourScheme.value);
      xterm.options.screenReaderMode = screenReader.value === 'on';
    });
    return xterm;
  }

  async #terminal(): Promise<Terminal> {
    const [box, { cols: columns, rows }] = await Promise.all([this.machine.sandbox(), this.#xterm]);
    if (this.#session?.box !== box) {
      const onBackgroundOutput = ({ text }: { text: string }) => void this.#screen.print(text);
      this.#session = { box, terminal: box.openTerminal({ columns, rows, onBackgroundOutput }) };
    }
    return this.#session.terminal;
  }

  #input(data: string): void {
    const run = this.#run;
    if (!run) this.#prompt.handle(data);
    else if (run.job) run.job.write(data);
    else if (data === '\x03') this.#kill(run);
    else run.typedAhead += data;
  }

  #execute(command: string, trace: boolean): Promise<void> {
    this.#prompt.echo(command);
    if (!command.trim()) {
      this.#prompt.show();
      return this.#idle;
    }
    const run: Run = { typedAhead: '' };
    this.#run = run;
    this.isRunning.value = true;
    this.isRecording.value = trace;
    this.host.started();
    this.#idle = this.#follow(run, command, trace)
      .catch((error: unknown) => void this.#screen.print(`\x1b[31m${printable(reasonOf(error))}\x1b[0m\n`))
      .finally(() => {
        this.#run = undefined;
        this.isRunning.value = false;
        this.isRecording.value = false;
        this.#prompt.show();
      });
    return this.#idle;
  }

  async #follow(run: Run, command: string, isTraced: boolean): Promise<void> {
    const terminal = await this.#terminal();
    if (run.isCancelled) return;
    run.job = terminal.run(command, { trace: isTraced });
    if (run.typedAhead) run.job.write(run.typedAhead);
    const batches: TraceEvent[][] = [];
    let tail = '';
    for await (const event of run.job) {
      if (event.type === 'trace') {
        batches.push(event.events);
      } else {
        tail = (tail + event.text).slice(-tailLength);
        // Waiting for the screen is what slows a program that floods it.
        await this.#screen.print(event.text);
      }
    }
    const { exitCode } = await run.job.done;
    this.exitCode.value = exitCode;
    this.host.finished({ exitCode, tail, trace: isTraced ? batches.flat() : undefined });
  }
}
