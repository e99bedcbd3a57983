import type { FileSystem, FileTree } from './file-types.ts';
import type { TraceEvent } from './trace.ts';

export interface SandboxOptions {
  /** The first files, by their path below /app. */
  files?: FileTree;
  /** Added to the environment of every command. */
  env?: Record<string, string>;
  /** The origins that programs may fetch from, such as `https://example.com`. None by default. */
  network?: string[];
  /** Lets the shell's `npm` download packages: from this URL or, for `true`, from `defaultRegistry`. */
  registry?: boolean | string;
  limits?: Partial<Limits>;
  /** Runs programs on a virtual clock with seeded random numbers, so that timers are instant and output repeats. */
  deterministic?: boolean;
  /** Called as the runtime downloads, if it has not yet been loaded in this page. */
  onProgress?: (progress: Progress) => void;
  /** The runtime itself, from `downloadAssets`, for a page that cannot download it. */
  assets?: RuntimeAssets;
}

export interface Limits {
  /** Bytes of memory that all running programs may hold together. */
  memory: number;
  /** Bytes in all files together. */
  fileBytes: number;
  /** Files, folders and links. */
  fileCount: number;
  /** Bytes that one command may print. */
  output: number;
  /** Processes and worker threads alive at once. */
  processes: number;
  /** Trace events recorded for one process. */
  traceEvents: number;
  /** Bytes in one download of npm's, and in what one package unpacks to. */
  packageBytes: number;
  /** Files and folders in one package's archive. */
  packageFiles: number;
}

/** Bytes of a download. */
export interface Progress {
  loaded: number;
  total: number;
}

/** The parts that are downloaded apart: the TypeScript stripper, and Brotli with Zstandard. */
export type ExtraName = 'typescript' | 'compression';

export interface RuntimeAssets {
  /** The source of the worker. */
  worker: string;
  /** The runtime, compressed. */
  wasm: Uint8Array;
  /** The extras, compressed. One that is missing is downloaded when first needed. */
  extras?: Partial<Record<ExtraName, Uint8Array>>;
}

export interface Sandbox {
  /** Runs a line of shell in /app, with pipes for its input and output. */
  run(command: string, options?: RunOptions): Job;
  openTerminal(options?: TerminalOptions): Terminal;
  readonly fs: FileSystem;
  /** Sends a request to a server in the sandbox, such as `http://localhost:3000/`. Redirects are not followed. */
  fetch(input: string | URL | Request, init?: RequestInit): Promise<Response>;
  /** Reports the listening ports whenever they change. Returns a function that stops the reports. */
  watchPorts(listener: (ports: number[]) => void): () => void;
  /** Kills every program and frees the files. */
  dispose(): void;
}

export interface RunOptions {
  env?: Record<string, string>;
  /** The whole of standard input. Without it, input stays open for `job.write` until `job.end`. */
  stdin?: string | Uint8Array;
  /** Kills the command after this many milliseconds. */
  timeout?: number;
  /** Kills the command when aborted. */
  signal?: AbortSignal;
  /** Records what the first Node process of the command does. */
  trace?: boolean;
}

export type Signal = 'SIGHUP' | 'SIGINT' | 'SIGQUIT' | 'SIGKILL' | 'SIGUSR1' | 'SIGUSR2' | 'SIGTERM';

/** A running command. While its events are being iterated, a slow reader slows the program. */
export interface Job extends AsyncIterable<JobEvent> {
  /** Sends input. In a terminal these are keystrokes: they are echoed and edited, and Ctrl+C and Ctrl+D work. */
  write(data: string | Uint8Array): void;
  /** Ends standard input. */
  end(): void;
  /** Signals the command's processes. The default, SIGKILL, always ends them. */
  kill(signal?: Signal): void;
  /** Settles after the command's file changes have been reported. Rejects only if the sandbox itself fails. */
  readonly done: Promise<JobResult>;
}

export type JobEvent = OutputEvent | { type: 'trace'; events: TraceEvent[] };

export interface OutputEvent {
  type: 'stdout' | 'stderr';
  /** The output as UTF-8 text. A character that is split between two writes comes with the second. */
  text: string;
  bytes: Uint8Array;
}

export interface JobResult {
  /** Death by signal gives 128 plus its number. */
  exitCode: number;
  stdout: string;
  stderr: string;
}

export interface TerminalOptions {
  columns?: number;
  rows?: number;
  env?: Record<string, string>;
  /** Receives what background jobs print after the command that started them has returned. */
  onBackgroundOutput?: (event: OutputEvent) => void;
}

/** A shell session on a TTY. The caller draws the prompt and edits the line. Output ends lines with a bare `\n`. */
export interface Terminal {
  /** Runs one line. Variables, functions and the working directory last to the next. One line runs at a time. */
  run(command: string, options?: Omit<RunOptions, 'stdin'>): Job;
  /** The working directory after the last command. */
  readonly cwd: string;
  resize(columns: number, rows: number): void;
  /** Completes the command or path that `line` ends with. */
  complete(line: string): Promise<Completion>;
  /** Kills the session's programs, background jobs included. */
  close(): void;
}

export interface Completion {
  /** Where in the line the completed word starts. */
  start: number;
  /** Whole replacements for the word, sorted and quoted for the shell. A folder ends with a slash. */
  candidates: string[];
}
