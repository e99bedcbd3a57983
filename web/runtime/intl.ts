// What the browser lends the Go program (wasm/intl.go): its locale data and its Unicode tables.
// Only text and numbers pass, and nothing here can reach beyond Intl and regular expressions.

import { messageOf } from './errors.ts';

type Members = Record<string, unknown>;

const MAX_SUBJECTS = 256;

/** Making a formatter costs far more than using one. */
const subjects = new Map<string, Members>();

const caseMappings: Members = {
  toLocaleLowerCase: (text: string, language: string) => text.toLocaleLowerCase(language),
  toLocaleUpperCase: (text: string, language: string) => text.toLocaleUpperCase(language),
};

/** Reads a member that is the object's own or its class's, and so never one of Object or Function. */
function memberOf(subject: Members, name: string): unknown {
  const holder = Object.hasOwn(subject, name) ? subject : Object.getPrototypeOf(subject);
  const isShared = holder === Object.prototype || holder === Function.prototype;
  if (isShared || name === 'constructor' || !Object.hasOwn(holder, name)) {
    throw new Error(`this browser's Intl has no ${name}`);
  }
  return subject[name];
}

function revive(_key: string, value: { number?: string; bigint?: string } | null): unknown {
  if (value?.number !== undefined) return Number(value.number);
  return value?.bigint === undefined ? value : BigInt(value.bigint);
}

const decode = (json: string): unknown[] => JSON.parse(json, json.includes('{') ? revive : undefined);

function makeSubject([className, ...args]: unknown[]): Members {
  if (className === undefined)
    return Object.defineProperties({ ...caseMappings }, Object.getOwnPropertyDescriptors(Intl));
  const Class = memberOf(Intl, String(className)) as Members & (new (...args: unknown[]) => Members);
  return args.length === 0 ? Class : new Class(...args);
}

function findSubject(json: string): Members {
  let subject = subjects.get(json);
  if (!subject) {
    subject = makeSubject(decode(json));
    if (subjects.size >= MAX_SUBJECTS) subjects.clear();
    subjects.set(json, subject);
  }
  return subject;
}

/** natives/intl/host.go describes the protocol. */
function intl(subjectJSON: string, callJSON: string): string {
  try {
    const subject = findSubject(subjectJSON);
    const [name, ...args] = decode(callJSON);
    if (name === '') return '';
    const member = memberOf(subject, String(name));
    const result = typeof member === 'function' ? member.apply(subject, args) : member;
    if (name === 'segment') {
      return JSON.stringify(Array.from(result as Intl.Segments, ({ index, isWordLike }) => [index, isWordLike]));
    }
    return JSON.stringify(result instanceof Intl.Locale ? String(result) : result) ?? '';
  } catch (error) {
    return `!${(error as Error).name}:${messageOf(error)}`;
  }
}

/** Blocks of code points are searched one at a time. This size keeps the two kinds of surrogate apart. */
const BLOCK = 0x400;
const blocks: string[] = [];

function blockFrom(first: number): string {
  let block = blocks[first / BLOCK];
  if (block === undefined) {
    const codePoints: number[] = [];
    for (let i = 0; i < BLOCK; i++) codePoints.push(first + i);
    block = String.fromCodePoint.apply(null, codePoints);
    blocks[first / BLOCK] = block;
  }
  return block;
}

/** Returns undefined for an unknown property. The class drops any members that are strings. */
function runsOf(property: string): RegExp | undefined {
  try {
    return /^[\w=]+$/.test(property) ? new RegExp(`[\\p{${property}}&&\\p{Any}]+`, 'gv') : undefined;
  } catch {
    return undefined;
  }
}

/** Returns the first and last code point of each range that has the property, as 32-bit integers. */
function propertyRanges(property: string, last: number): Uint8Array | undefined {
  const runs = runsOf(property);
  if (!runs) return undefined;
  const bounds: number[] = [];
  for (let first = 0; first <= last; first += BLOCK) {
    const block = blockFrom(first);
    const width = block.length / BLOCK;
    for (const { 0: run, index } of block.matchAll(runs)) {
      bounds.push(first + index / width, first + (index + run.length) / width - 1);
    }
  }
  return new Uint8Array(Uint32Array.from(bounds).buffer);
}

const wholeStrings = new Map<string, RegExp>();

/** The property is one of a fixed few. */
function propertyHasString(property: string, text: string): boolean {
  const pattern = wholeStrings.get(property) ?? new RegExp(`^\\p{${property}}$`, 'v');
  wholeStrings.set(property, pattern);
  return pattern.test(text);
}

export const lent = { intl, propertyRanges, propertyHasString };
