// One plain sentence for each event: what is happening, and why.
import type { Lane, Phase } from '../../runtime/trace.ts';
import { projectPath } from '../project/paths.ts';
import type { Callback } from './callbacks.ts';
import type { EventOf, Moment } from './recording.ts';

/** Prose, and the names and values in it. */
export type Sentence = (string | { code: string })[];

const longestValue = 90;

/** A value becomes code, unless it is wrapped in an array. */
function say(prose: TemplateStringsArray, ...values: (string | number | Sentence | undefined)[]): Sentence {
  const part = (value: string | number | Sentence = ''): Sentence => {
    if (Array.isArray(value)) return value;
    const text = String(value).trimEnd();
    return [{ code: text.length > longestValue ? `${text.slice(0, longestValue)}…` : text }];
  };
  return prose.flatMap((text, index) => (index < values.length ? [text, ...part(values[index])] : [text]));
}

const calls: Record<string, string> = {
  runMain: 'starts the program by loading its main file',
  _load: 'takes the request: it will find the file, then look in the cache',
  _resolveFilename: 'works out which file is meant',
  load: 'fills in the new module, choosing a loader by the file’s extension',
  _extensions: 'holds the loader for this kind of file, which now reads it',
  _compile: 'turns the source into a function',
  evaluate: 'runs the module’s code, now that everything it imports has run',
};

const queued: Record<Lane, string> = {
  nextTick: 'joins the nextTick queue, which runs as soon as the current code ends',
  microtask: 'joins the microtask queue, which is drained before the loop moves on',
  timers: 'joins the timers',
  poll: 'waits for I/O, and will run in the poll phase',
  check: 'joins the immediates, which run in the check phase, after I/O',
  close: 'waits for the close phase, at the end of the loop’s turn',
};

const reasonToRun: Record<Lane, string> = {
  nextTick: 'the nextTick queue is emptied whenever other code ends',
  microtask: 'microtasks are drained before the loop moves on',
  timers: 'its delay has passed',
  poll: 'its I/O is ready',
  check: 'the loop has reached the check phase',
  close: 'its handle has closed',
};

const phaseWork: Record<Phase, string> = {
  timers: 'runs the timers that are due',
  poll: 'waits for I/O and runs its callbacks',
  check: 'runs the immediates',
  close: 'runs the callbacks of closed handles',
};

const processEvents: Record<string, string> = {
  beforeExit: 'Nothing keeps the loop alive',
  exit: 'The process is about to end',
  uncaughtException: 'No try/catch stopped an error',
  uncaughtExceptionMonitor: 'An error is about to go uncaught',
  unhandledRejection: 'A promise was rejected and has no handler',
  rejectionHandled: 'A rejected promise got its handler late',
  warning: 'Something deserves a warning',
};

export function sentenceFor({ event, callback, frame }: Moment): Sentence {
  switch (event.type) {
    case 'bootstrap':
      return event.name === 'main'
        ? say`Node has set itself up, and turns to your program.`
        : say`Before any of your code runs, Node sets up ${event.name}.`;
    case 'builtin':
      return say`The built-in ${event.name} is needed for the first time, so Node loads it.`;
    case 'call':
      if (event.name === 'wrapper') return say`Node calls the wrapper function, so the file’s own code runs.`;
      return say`${event.name} ${[calls[event.name] ?? 'is called']}.`;
    case 'return':
      return say`${event.name} ${[event.outcome === 'threw' ? 'throws' : 'returns']}.`;
    case 'request':
      if (!event.path && frame?.caller?.call.name === 'evaluate') {
        return say`${projectPath(event.text)} is CommonJS, so the ES module loader has ${'require'} run it.`;
      }
      return event.path
        ? say`${projectPath(event.path)} asks for ${event.text} with ${event.name}.`
        : say`The command line asks for ${projectPath(event.text)}.`;
    case 'probe':
      return describeProbe(event);
    case 'field':
      return say`The ${event.name} field of ${projectPath(event.path)} decides: it says ${event.text}.`;
    case 'resolved':
      if (event.text === event.path && event.outcome === 'file') return say`That is the file to load.`;
      return event.outcome === 'builtin'
        ? say`${event.text} is a built-in module, so Node does not look at any file.`
        : say`${event.text} means the file ${event.path}.`;
    case 'cache':
      return describeCache(event);
    case 'wrap':
      return say`The source of ${projectPath(event.path)} becomes the body of a function with five arguments.`;
    case 'loaded':
      return event.text
        ? say`${projectPath(event.path)} has finished, and exports ${event.text}.`
        : say`${projectPath(event.path)} has finished.`;
    case 'evict':
      return event.text
        ? say`${projectPath(event.path)} threw ${event.text}, so it leaves the cache and can be tried again.`
        : say`${projectPath(event.path)} was deleted from the cache, so the next request will run it again.`;
    case 'failed':
      return say`The request fails with ${event.name ?? 'an error'}: ${[event.text?.split('\n')[0] ?? '']}`;
    case 'queue': {
      const delay = event.lane === 'timers' ? `, to run after at least ${event.number ?? 0} ms` : '';
      return say`${subject(callback)} ${[queued[event.lane], delay]}.`;
    }
    case 'run':
      if (!callback) return say`A callback runs.`;
      return say`${subject(callback)} runs, because ${[reasonToRun[callback.event.lane]]}.`;
    case 'done':
      return say`The callback has returned.`;
    case 'cancel':
      return say`${subject(callback)} is withdrawn, and will not run from now on.`;
    case 'phase':
      return say`The loop enters the ${event.name} phase, which ${[phaseWork[event.name]]}.`;
    case 'process-event':
      return describeProcessEvent(event);
    case 'write':
      return say`The program writes ${event.text?.trim() || ['a blank']} to ${[event.number === 2 ? 'stderr' : 'stdout']}.`;
    case 'exit':
      return event.name
        ? say`The signal ${event.name} kills the process.`
        : say`The process ends with the exit code ${event.number ?? 0}.`;
    case 'truncated':
      return say`Recording stopped here, after ${[event.number.toLocaleString('en')]} events; the program ran on.`;
  }
}

/** A callback with no place in the program was queued by Node, as one step of something larger. */
function subject(callback: Callback | undefined): Sentence {
  if (!callback) return say`A callback`;
  return callback.event.at ? say`The ${callback.name} callback` : say`Node’s own ${callback.name} callback`;
}

function describeProbe({ path, outcome, text }: EventOf<'probe'>): Sentence {
  const found = { file: 'finds a file', directory: 'finds a folder', missing: 'finds nothing' }[outcome];
  return say`Node tries ${path} (${[text]}), and ${[found]}.`;
}

function describeCache({ path, outcome, text }: EventOf<'cache'>): Sentence {
  const name = projectPath(path);
  if (outcome === 'miss') return say`${name} is not in the cache, so Node adds it and then loads it.`;
  if (outcome === 'hit') return say`${name} is in the cache, so it does not run again: its exports are reused.`;
  return text
    ? say`${name} is still loading: this is a cycle, so the caller gets its unfinished exports, ${text}.`
    : say`${name} is still loading: this is a cycle, so the caller goes on without waiting for it.`;
}

function describeProcessEvent({ name, number = 0 }: EventOf<'process-event'>): Sentence {
  const cause = Object.hasOwn(processEvents, name) ? `${processEvents[name]}, so ` : '';
  const listeners = number === 0 ? 'with no one listening' : `to ${number} listener${number === 1 ? '' : 's'}`;
  return say`${[cause]}Node emits ${name} on ${'process'}, ${[listeners]}.`;
}
