// Names the keys that a terminal sends as characters and escape sequences.

const ESCAPE = '\x1b';

// What follows one or two escapes, as far as it could still become a longer sequence.
const UNFINISHED = /^(O\d?|\[\[?\d{0,3}(;\d?)?)?$/;
// Each captures the parts of the key's code, and between them the modifiers, counted from 1.
const CODE_FORMS = [/^(O)(\d)?(.*)$/s, /^(\[\[?\d\d?)(?:;(\d+))?([~^$])$/, /^(\[\[?)(?:(?:\d;)?(\d))?([A-Za-z])$/];

// The codes of each key, as xterm, rxvt, Cygwin and PuTTY send them.
const CODES = {
  f1: '[P OP [11~ [[A',
  f2: '[Q OQ [12~ [[B',
  f3: '[R OR [13~ [[C',
  f4: '[S OS [14~ [[D',
  f5: '[15~ [[E',
  f6: '[17~',
  f7: '[18~',
  f8: '[19~',
  f9: '[20~',
  f10: '[21~',
  f11: '[23~',
  f12: '[24~',
  'paste-start': '[200~',
  'paste-end': '[201~',
  up: '[A OA [a Oa',
  down: '[B OB [b Ob',
  right: '[C OC [c Oc',
  left: '[D OD [d Od',
  clear: '[E OE [e Oe',
  end: '[F OF [4~ [8~ [8$ [8^',
  home: '[H OH [1~ [7~ [7$ [7^',
  insert: '[2~ [2$ [2^',
  delete: '[3~ [3$ [3^',
  pageup: '[5~ [[5~ [5$ [5^',
  pagedown: '[6~ [[6~ [6$ [6^',
  tab: '[Z',
};
const NAMES_BY_CODE = new Map(
  Object.entries(CODES).flatMap(([name, codes]) => codes.split(' ').map((code) => [code, name])),
);
// rxvt has codes of its own for keys with a modifier.
const SHIFTED_CODE = /^\[[a-eZ]$|\$$/;
const CONTROLLED_CODE = /^O[a-e]$|\^$/;

const NAMES_BY_CHARACTER = {
  __proto__: null,
  '\r': 'return',
  '\n': 'enter',
  '\t': 'tab',
  '\b': 'backspace',
  '\x7f': 'backspace',
  ' ': 'space',
  [ESCAPE]: 'escape',
  '': 'escape',
};

function describeCode(body) {
  const [, head = body, modifier = 1, tail = ''] = CODE_FORMS.map((form) => form.exec(body)).find(Boolean) ?? [];
  const code = head + tail;
  const name = NAMES_BY_CODE.get(code);
  const bits = modifier - 1;
  return {
    name: name ?? 'undefined',
    ctrl: Boolean(bits & 4 || (name && CONTROLLED_CODE.test(code))),
    meta: Boolean(bits & 10),
    shift: Boolean(bits & 1 || (name && SHIFTED_CODE.test(code))),
    code,
  };
}

function describeCharacter(character, escaped) {
  const key = { name: NAMES_BY_CHARACTER[character], ctrl: false, meta: escaped, shift: false };
  if (key.name !== undefined) return key;
  if (!escaped && character <= '\x1a')
    return { ...key, name: String.fromCharCode(character.charCodeAt(0) + 96), ctrl: true };
  if (!/^[0-9A-Za-z]$/.test(character)) return key;
  return { ...key, name: character.toLowerCase(), shift: character !== character.toLowerCase() };
}

function afterEscapes(sequence) {
  if (sequence[0] !== ESCAPE) return sequence;
  return sequence.slice(sequence[1] === ESCAPE ? 2 : 1);
}

exports.ESCAPE = ESCAPE;

exports.isUnfinished = (sequence) => sequence[0] === ESCAPE && UNFINISHED.test(afterEscapes(sequence));

/** Returns the arguments of a 'keypress' event. */
exports.describeKey = (sequence) => {
  const escaped = sequence[0] === ESCAPE;
  const body = afterEscapes(sequence);
  const key = escaped && (body[0] === 'O' || body[0] === '[') ? describeCode(body) : describeCharacter(body, escaped);
  return [escaped ? undefined : sequence, { sequence, ...key }];
};
