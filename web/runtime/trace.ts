/** The events of a run made with `trace: true`. A field that would be empty or zero is left out. */

/** A place in the program's source, counted from 1. */
export interface Position {
  file: string;
  line: number;
  column: number;
}

/** The queue that a callback waits in. */
export type Lane = 'nextTick' | 'microtask' | 'timers' | 'poll' | 'check' | 'close';

export type Phase = 'timers' | 'poll' | 'check' | 'close';

/** What the resolver found at a path. Only `file`, and `directory` where one is wanted, lead on. */
export type ProbeOutcome = 'file' | 'directory' | 'missing';

/** The fields of each type of event. Values are short previews, made without running any of the program. */
export interface TraceFields {
  /** A step of `startup()` begins. The last one is named `main`: all that follows is the program's. */
  bootstrap: { name: string };
  /** NativeModule loads a built-in module for the first time. */
  builtin: { name: string };
  /**
   * A loader function begins: `runMain`, `_load`, `_resolveFilename`, `load`, `_extensions`, `_compile`,
   * `wrapper`, or `evaluate` for the code of an ES module.
   */
  call: { name: string; text?: string };
  /** The innermost call ends. */
  return: { name: string; outcome?: 'threw' };
  /** The file `path`, or the command line if there is none, asks for the specifier `text`. */
  request: { name: 'require' | 'import'; text: string; path?: string };
  /** The resolver looks at `path`. `text` says what it was trying. */
  probe: { path: string; outcome: ProbeOutcome; text: string };
  /** The field `name` of the package.json at `path` decides, with the value `text`. */
  field: { name: 'main' | 'exports' | 'imports' | 'type' | 'name'; path: string; text?: string };
  /** The specifier `text` stands for `path`: a file, or the id of a built-in. */
  resolved: { text: string; path: string; outcome: 'file' | 'builtin' };
  /** The cache is asked for `path`. In a cycle, `text` previews the unfinished exports. */
  cache: { path: string; outcome: 'hit' | 'miss' | 'cycle'; text?: string };
  /** The source `text` runs inside the wrapper, with the five arguments in `list`. Long sources are cut. */
  wrap: { path: string; text?: string; list: string[] };
  /** The module has finished, with the exports `text`. */
  loaded: { path: string; text?: string };
  /** The module leaves the cache: it threw `text`, or else the program has deleted it. */
  evict: { path: string; text?: string };
  /** The request fails with the error code `name` and the message `text`. */
  failed: { name?: string; text?: string };
  /** A callback is queued. `name` is its kind, such as `Timeout`; `number` is a timer's delay. */
  queue: { id: number; lane: Lane; name: string; number?: number };
  /** The callback begins. A socket or a watcher runs many callbacks under one id. `at` is where it was queued. */
  run: { id: number };
  done: { id: number };
  /** The callback will not run, or not again. */
  cancel: { id: number };
  /** The loop enters a phase. `list` holds the kind of each thing that keeps the process alive. */
  phase: { name: Phase; list?: string[] };
  /** Node emits `name` on `process`, with the arguments in `list`, to `number` listeners. */
  'process-event': { name: string; list?: string[]; number?: number };
  /** `text` goes to standard output (`number` 1) or standard error (2). */
  write: { number: 1 | 2; text?: string };
  /** The process ends with the code `number`, or is killed by the signal `name`. */
  exit: { number?: number; name?: string };
  /** Recording stopped after `number` events. The program runs on. */
  truncated: { number: number };
}

export type TraceEvent = {
  [Type in keyof TraceFields]: TraceFields[Type] & {
    type: Type;
    /** Milliseconds since the process started. */
    time: number;
    /** The innermost line of the program that was running. */
    at?: Position;
  };
}[keyof TraceFields];
