// What can follow the text before the cursor. Finding out runs none of the user's code.

const fs = require('fs');
const { builtinModules } = require('module');
const { dirname, extname, resolve } = require('path');
const { isProxy } = require('util').types;
const vm = require('vm');
const { nonIndexKeys } = require('internal/repl/binding');
const { kLexicalNames } = require('./evaluate');

const KEYWORDS = `async await break case catch const continue debugger default delete do else export false finally for
  function if import in instanceof let new null return switch this throw true try typeof var void while with yield`.split(
  /\s+/,
);

const NAME = String.raw`[\p{ID_Start}$_][\p{ID_Continue}$]*`;
const STRING = String.raw`'[^'\\]*'|"[^"\\]*"|\x60[^\x60\\$]*\x60`;
// A key in brackets may hold one more level of them.
const bracketed = (inner) => String.raw`\[(?:${STRING}|[^[\]'"\x60]${inner})+\]`;
const KEY = String.raw`\??\.${NAME}|(?:\?\.)?${bracketed(`|${bracketed('')}`)}`;
const OPERAND = new RegExp(String.raw`(${STRING}|\d[\w.]*)|(${NAME})((?:${KEY})*)`, 'gu');
const IDENTIFIER = new RegExp(`^${NAME}$`, 'u');
// A start, the keys that lead from it to an object, and as much of a last key as has been typed.
const MEMBER = new RegExp(
  String.raw`(?<![\p{ID_Continue}$.)\]])(${NAME}|${STRING}|\[\])((?:${KEY})*)(\??\.)(${NAME})?$`,
  'u',
);
const GLOBAL = new RegExp(String.raw`(?:^|[^\p{ID_Continue}$.'"\x60])(${NAME})?$`, 'u');
const SPECIFIER = /\b(require|import)\s*\(\s*['"`]([\w@./:-]*)$/;
const FILE_ARGUMENT = /\bfs(?:\.promises)?\.[a-z][a-zA-Z]+\(\s*['"`]([^'"`]*)$/;

function entriesOf(folder) {
  try {
    return fs.readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

function completeSpecifier(server, verb, typed) {
  if (typed === '.' || typed === '..') return [[typed === '.' ? './' : [], '../'].flat()];
  const folder = typed.slice(0, typed.lastIndexOf('/') + 1);
  const roots = /^\.{0,2}\//.test(typed) ? [process.cwd()] : server.context.module.paths;
  const entries = server.allowBlockingCompletions ? roots.flatMap((root) => entriesOf(resolve(root, folder))) : [];
  const files = entries.flatMap((entry) => {
    const extension = extname(entry.name);
    if (entry.isDirectory()) return [`${folder}${entry.name}/`, folder + entry.name];
    if (!/^\.(c?js|mjs|json)$/.test(extension)) return [];
    return (
      folder + (verb === 'import' || !/^\.js/.test(extension) ? entry.name : entry.name.slice(0, -extension.length))
    );
  });
  const prefixed = builtinModules
    .filter((name) => !name.startsWith('_'))
    .map((name) => name.replace(/^(node:)?/, 'node:'));
  return [prefixed, require('repl').builtinModules, files];
}

function completePath(typed) {
  const isFolder = entriesOf(typed).length > 0;
  const names = entriesOf(isFolder ? typed : dirname(typed)).map(({ name }) => name);
  return [[names], isFolder ? '' : typed.slice(typed.lastIndexOf('/') + 1)];
}

/** An object and its prototypes, outermost first, as far as no proxy is in the way. */
function chainOf(value) {
  const chain = [];
  for (let object = Object(value); object !== null && !isProxy(object); object = Object.getPrototypeOf(object))
    chain.unshift(object);
  return value === undefined || value === null ? [] : chain;
}

function namesOf(object) {
  const isList = Array.isArray(object) || ArrayBuffer.isView(object);
  const keys = isList ? nonIndexKeys(object) : Object.getOwnPropertyNames(object);
  return keys.filter((key) => typeof key === 'string' && IDENTIFIER.test(key));
}

const run = (server, code) => (server.useGlobal ? vm.runInThisContext(code) : vm.runInContext(code, server.context));

/** Evaluates a literal or a variable. */
function lookUp(server, code) {
  try {
    return run(server, code);
  } catch {
    return undefined;
  }
}

/** Reads a property, unless that takes a getter. */
function peek(value, key) {
  const owner = chainOf(value).findLast((object) => Object.hasOwn(object, key));
  return owner && Object.getOwnPropertyDescriptor(owner, key).value;
}

/** Follows keys from a literal or a variable. */
function follow(server, start, keys) {
  let value = lookUp(server, start);
  for (const [key] of keys.matchAll(new RegExp(KEY, 'gu'))) {
    value = peek(
      value,
      key.endsWith(']') ? compute(server, key.slice(key.indexOf('[') + 1, -1)) : key.slice(key.indexOf('.') + 1),
    );
  }
  return value;
}

/** Evaluates a key. Its variables are replaced by their values first, so that no call or assignment is left to run. */
function compute(server, code) {
  const values = [];
  const operators = code.replace(OPERAND, (_, literal, name, keys) => {
    values.push(follow(server, literal ?? name, keys ?? ''));
    return '_';
  });
  if (/[^\s_()+*%<>?:&|=-]/.test(operators) || values.some((value) => Object(value) === value)) return undefined;
  if (operators.trim() === '_') return values[0];
  if (values.some((value) => typeof value === 'symbol')) return undefined;
  const literalOf = (value) => (typeof value === 'string' ? JSON.stringify(value) : value);
  const key = lookUp(
    server,
    operators.replaceAll('_', () => `(${literalOf(values.shift())})`),
  );
  return Object(key) === key ? undefined : key;
}

function completeMember(server, [whole, start, keys, dot, typed = '']) {
  const value = follow(server, start, keys);
  const path = whole.slice(0, whole.length - typed.length - dot.length) + dot;
  return [chainOf(value).map((object) => namesOf(object).map((name) => path + name)), whole];
}

function completeGlobal(server, typed) {
  const globals = chainOf(run(server, 'globalThis')).map(namesOf);
  return [[typed === '' ? [] : KEYWORDS, ...globals, server[kLexicalNames]], typed];
}

/** Returns groups of candidates, least relevant first, and the text that they would replace. */
function candidatesFor(server, line) {
  const command = /^\s*\.(\w*)$/.exec(line);
  if (command) return [[Object.keys(server.commands)], command[1]];
  const specifier = SPECIFIER.exec(line);
  if (specifier) return [completeSpecifier(server, specifier[1], specifier[2]), specifier[2]];
  const file = server.allowBlockingCompletions && FILE_ARGUMENT.exec(line);
  if (file) return completePath(file[1]);
  const member = MEMBER.exec(line);
  if (member) return completeMember(server, member);
  const global = GLOBAL.exec(line);
  return global && (global[1] || line.trim() === '') ? completeGlobal(server, global[1] ?? '') : [[], undefined];
}

module.exports = function complete(server, line) {
  const [groups, typed] = candidatesFor(server, line);
  const seen = new Set();
  const isNewMatch = (candidate) =>
    candidate.toLowerCase().startsWith(typed.toLowerCase()) && !seen.has(candidate) && seen.add(candidate);
  const matching = groups.toReversed().map((group) => group.filter(isNewMatch).sort());
  const completions = matching.toReversed().flatMap((group) => (group.length > 0 ? ['', ...group] : []));
  return [completions.slice(1), typed];
};
