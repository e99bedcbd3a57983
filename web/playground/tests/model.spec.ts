import { EditorState } from '@codemirror/state';
import { expect, test } from '@playwright/test';
import { joinFormat, splitFormat } from '../editor/text-format.ts';
import { ProjectFiles } from '../project/files.ts';
import { entryText, textFile } from '../project/text.ts';
import { commonPrefix, edit, lineOf } from '../terminal/line.ts';
import { findFailure } from '../terminal/locations.ts';
import { projectOf } from './playground.ts';

const filesOf = (files: Record<string, string>) => new ProjectFiles(projectOf(files).files);
const paths = (files: ProjectFiles) => [...files.entries.keys()].sort();

test('a move takes a folder’s contents along, and never replaces anything', () => {
  const files = filesOf({ 'lib/deep/a.js': 'a', 'b.js': 'b' });
  expect(() => files.planMove('lib', 'b.js')).toThrow('already exists');
  expect(() => files.planMove('lib', 'lib/deep/lib')).toThrow('into itself');
  expect(() => files.planMove('lib', 'b.js/lib')).toThrow('not a folder');
  expect(() => files.planMove('lib', '../lib')).toThrow('not a path');
  files.apply(files.planMove('lib', 'src/lib'), 'user');
  expect(paths(files)).toEqual(['b.js', 'src', 'src/lib', 'src/lib/deep', 'src/lib/deep/a.js']);
});

test('undoing a deletion keeps what has been written since', () => {
  const files = filesOf({ 'lib/a.js': 'old', 'lib/b.js': 'old' });
  const undo = files.apply(new Map([['lib', null]]), 'user');
  expect(paths(files)).toEqual([]);
  files.apply(new Map([['lib/a.js', textFile('new')]]), 'command');
  undo();
  expect(files.list('lib').map((path) => entryText(files.get(path)))).toEqual(['new', 'old']);
});

test('an edit keeps a file’s BOM and line ends', () => {
  const saved = (text: string) => {
    const { doc, format } = splitFormat(text);
    const state = EditorState.create({ doc, extensions: format.extension });
    return joinFormat(state.update({ changes: { from: 0, insert: 'new\n' } }).state, format);
  };
  expect(saved('\uFEFFa\r\nb\r\n')).toBe('\uFEFFnew\r\na\r\nb\r\n');
  expect(saved('a\rb')).toBe('new\ra\rb');
  expect(saved('a\r\nb\nc\r')).toBe('new\na\r\nb\nc\r');
  expect(saved('')).toBe('new\n');
});

test('the prompt edits by whole characters and words', () => {
  const type = (...keys: string[]) => keys.reduce(edit, lineOf(''));
  expect(type('a👨‍👩‍👧世', '\x1b[D', '\x7f')).toEqual({ before: 'a', after: '世' });
  expect(type('node app.js ', '\x17')).toEqual(lineOf('node '));
  expect(type('one two', '\x01', '\x1bf', '\x0b')).toEqual(lineOf('one'));
  expect(type('\x7f', '\x1b[D', '\x1b[15~', 'a\x07\rb')).toEqual(lineOf('a\nb'));
  expect(commonPrefix(['x😀', 'x😁'])).toBe('x');
});

test('a failure is placed in the person’s own code', () => {
  const thrown =
    'TypeError: no\n    at f (/app/node_modules/x/i.js:1:2)\n    at file:///app/my%20dir/%E4%B8%96.mjs:7:3\n';
  expect(findFailure(thrown)).toEqual({ path: 'my dir/世.mjs', line: 7, column: 3, message: 'TypeError: no' });
  const syntax = '/app/b.js:2\nlet 1;\n    ^\n\nSyntaxError: bad\n    at Object.<anonymous> (/app/app.js:1:1)\n';
  expect(findFailure(syntax)).toMatchObject({ path: 'b.js', line: 2 });
  const uncaught = (rest: string) => findFailure(`/app/a.js:5\n  throw it;\n  ^\n${rest}\n\nNode.js v24\n`);
  expect(uncaught('\n[Error: ENOENT] {\n  errno: -2\n}')).toMatchObject({ line: 5, message: '[Error: ENOENT]' });
  expect(uncaught('oops\n(Use `node --trace-uncaught ...`)')).toMatchObject({ line: 5, message: 'oops' });
  const typescript = '/app/a.ts:4\nbefore\nenum X {}\n^^^^\nafter\n\nSyntaxError [ERR_X]: no enum\n';
  expect(findFailure(typescript)).toMatchObject({ path: 'a.ts', line: 4 });
  const mocha = '  1) sums\n      AssertionError: 1 is not 2\n      at Context.<anonymous> (test/sum.js:3:41)\n';
  expect(findFailure(mocha)).toMatchObject({ path: 'test/sum.js', line: 3, message: 'AssertionError: 1 is not 2' });
  expect(findFailure('sh: nope: not found\n')).toBeUndefined();
});
