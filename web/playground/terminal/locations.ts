import stripAnsi from 'strip-ansi';
import { isInPackage, projectPath, projectRoot } from '../project/paths.ts';

export interface Location {
  path: string;
  line: number;
  column?: number;
}

const absolutePath = `(?:file://)?${projectRoot}/[^:\\n]{1,1024}`;
/** Test runners shorten the paths in their frames. */
const relativePath = /(?<=\(|\bat )\w[^:\s()]{0,1024}\.[cm]?[jt]s/.source;
const locationPattern = new RegExp(`(${absolutePath}|${relativePath}):(\\d+)(?::(\\d+))?`, 'g');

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

/** A line that names a kind of error, or whatever follows the caret under an uncaught exception's source line. */
const firstLineOfError = /(?<=^ {0,8})(?:\w*(?:Error|Exception))(?: \[\w+\])?(?::.*)?$|(?<=\^\n\n?)\S.*$/gm;

/** TypeScript's errors quote the lines around the faulty one. */
const headingLines = 8;

/** Finds the last error in a failed command's output, and the line of the person's own code that it came from. */
export function findFailure(output: string): (Location & { message: string }) | undefined {
  const text = stripAnsi(output);
  const error = [...text.matchAll(firstLineOfError)].at(-1);
  if (!error) return undefined;
  // A syntax error has no frame in the file: only the heading above its source line and caret names the place.
  const above = text.slice(0, error.index).split('\n').slice(-headingLines);
  const heading = above.findLast((line) => /^\S.*:\d+$/.test(line)) ?? '';
  const locations = [...findLocations(heading), ...findLocations(text.slice(error.index))];
  const own = locations.find(({ path }) => !isInPackage(path));
  return own && { path: own.path, line: own.line, column: own.column, message: error[0].replace(/ \{$/, '') };
}
