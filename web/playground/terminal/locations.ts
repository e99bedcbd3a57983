import stripAnsi from 'strip-ansi';
import { isInPackage, projectPath, projectRoot } from '../project/paths.ts';

export interface Location {
  path: string;
  line: number;
  column?: number;
}

const locationPattern = new RegExp(`((?:file://)?${projectRoot}/[^:\\n]{1,1024}):(\\d+)(?::(\\d+))?`, 'g');

/** The places in the project that a piece of output names, as stack frames do, with where in the text each stands. */
export function findLocations(text: string): (Location & { start: number; end: number })[] {
  return [...text.matchAll(locationPattern)].map(({ 0: whole, 1: file = '', 2: line, 3: column, index }) => ({
    path: projectPath(file),
    line: Number(line),
    column: column ? Number(column) : undefined,
    start: index,
    end: index + whole.length,
  }));
}

/** Finds the last error in a failed command's output, and the line of the person's own code that it came from. */
export function findFailure(output: string): (Location & { message: string }) | undefined {
  const text = stripAnsi(output);
  const error = [...text.matchAll(/^\w*(?:Error|Exception)\b.*$/gm)].at(-1);
  if (!error) return undefined;
  // A syntax error has no frame in the file: only the heading above its source line and caret names the place.
  const heading = text.slice(0, error.index).split('\n').slice(-5).join('\n');
  const locations = [...findLocations(heading), ...findLocations(text.slice(error.index))];
  const own = locations.find(({ path }) => !isInPackage(path));
  return own && { path: own.path, line: own.line, column: own.column, message: error[0] };
}
