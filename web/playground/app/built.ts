// What the build step defines.
import type { Example } from '../../examples/read.ts';

declare const EXAMPLES: Omit<Example, 'want'>[];
declare const STANDALONE_SCRIPT: string;

/** The first is the project that a new visitor sees. */
export const examples = EXAMPLES;

/** The URL of the whole playground as one script. */
export const standaloneScript = STANDALONE_SCRIPT;
