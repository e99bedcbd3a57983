// The syntax of one component of a URLPattern, as the URL Pattern Standard gives it.

const FULL_WILDCARD = '.*';
const NAME = /[$_\p{ID_Start}](?:[$\p{ID_Continue}]|\u200c|\u200d)*/uy;
const PUNCTUATION = { __proto__: null, '*': 'asterisk', '+': 'modifier', '?': 'modifier', '{': 'open', '}': 'close' };

const escapeRegExp = (text) => text.replace(/[.+*?^${}()[\]|/\\]/g, '\\$&');
const escapePattern = (text) => text.replace(/[+*?:{}()\\]/g, '\\$&');
const continuesName = (text) => /^(?:[$\p{ID_Continue}]|\u200c|\u200d)/u.test(text);

// Returns where the regular expression in the parentheses at start ends, or -1 if it is not allowed.
function regExpEnd(text, start) {
  if ('?)'.includes(text[start + 1])) return -1;
  for (let [i, depth] = [start + 1, 1]; i < text.length; i++) {
    if (text[i] === '\\') i++;
    else if (text[i] === ')' && --depth === 0) return i + 1;
    else if (text[i] === '(' && text[i + 1] !== '?') return -1;
    else if (text[i] === '(') depth++;
    if (text[i] > '\x7f') return -1;
  }
  return -1;
}

// Returns [type, value, length].
function readToken(text, index) {
  const character = String.fromCodePoint(text.codePointAt(index));
  if (character === '\\' && index + 1 < text.length) {
    const escaped = String.fromCodePoint(text.codePointAt(index + 1));
    return ['escaped', escaped, escaped.length + 1];
  }
  NAME.lastIndex = index + 1;
  const name = character === ':' && NAME.exec(text)?.[0];
  if (name) return ['name', name, name.length + 1];
  const end = character === '(' ? regExpEnd(text, index) : -1;
  if (end >= 0) return ['regexp', text.slice(index + 1, end - 1), end - index];
  return ['\\:('.includes(character) ? 'invalid' : (PUNCTUATION[character] ?? 'char'), character, character.length];
}

function tokenize(text) {
  const tokens = [];
  for (let index = 0; index < text.length; ) {
    const [type, value, length] = readToken(text, index);
    tokens.push({ type, value, index });
    index += length;
  }
  return [...tokens, { type: 'end', value: '', index: text.length }];
}

// A part is { text, modifier } when it is fixed, and else { name, source, prefix, suffix, modifier }.
class Parser {
  parts = [];
  #tokens;
  #options;
  #pending = '';
  #unnamed = 0;

  constructor(text, options) {
    this.#tokens = tokenize(text).reverse();
    this.#options = options;
    while (this.#tokens.length > 0) this.#step();
  }

  #take(...types) {
    return types.includes(this.#tokens.at(-1).type) ? this.#tokens.pop() : undefined;
  }

  #require(type) {
    if (!this.#take(type)) throw new TypeError('Invalid pattern');
  }

  #takeText() {
    const token = this.#take('char', 'escaped');
    return token ? token.value + this.#takeText() : '';
  }

  #takeGroup() {
    const name = this.#take('name')?.value;
    const matcher = name ? this.#take('regexp') : this.#take('regexp', 'asterisk');
    if (!matcher) return name && { name, source: this.#options.segment };
    return { name: name ?? `${this.#unnamed++}`, source: matcher.type === 'regexp' ? matcher.value : FULL_WILDCARD };
  }

  #flush() {
    if (this.#pending) this.parts.push({ text: this.#options.encode(this.#pending), modifier: '' });
    this.#pending = '';
  }

  #step() {
    const character = this.#take('char')?.value ?? '';
    const group = this.#takeGroup();
    if (group) {
      const prefix = character === this.#options.prefix ? character : '';
      if (!prefix) this.#pending += character;
      this.#add(prefix, group, '');
      return;
    }
    const fixed = character || this.#take('escaped')?.value;
    if (fixed) {
      this.#pending += fixed;
    } else if (this.#take('open')) {
      const inside = [this.#takeText(), this.#takeGroup(), this.#takeText()];
      this.#require('close');
      this.#add(...inside);
    } else {
      this.#flush();
      this.#require('end');
    }
  }

  #add(prefix, group, suffix) {
    const { encode } = this.#options;
    const modifier = this.#take('modifier', 'asterisk')?.value ?? '';
    if (!group && !modifier) {
      this.#pending += prefix;
      return;
    }
    this.#flush();
    if (group && this.parts.some(({ name }) => name === group.name)) throw new TypeError('Duplicate name');
    if (group)
      this.parts.push({ ...group, prefix: prefix && encode(prefix), suffix: suffix && encode(suffix), modifier });
    else if (prefix) this.parts.push({ text: encode(prefix), modifier });
  }
}

function toRegExpSource(part) {
  const { source, modifier } = part;
  if (!part.name) return modifier ? `(?:${escapeRegExp(part.text)})${modifier}` : escapeRegExp(part.text);
  const [prefix, suffix] = [escapeRegExp(part.prefix), escapeRegExp(part.suffix)];
  const repeats = modifier === '*' || modifier === '+';
  if (!prefix && !suffix) return repeats ? `((?:${source})${modifier})` : `(${source})${modifier}`;
  if (!repeats) return `(?:${prefix}(${source})${suffix})${modifier}`;
  return `(?:${prefix}((?:${source})(?:${suffix}${prefix}(?:${source}))*)${suffix})${modifier === '*' ? '?' : ''}`;
}

const isNumbered = ({ name }) => /^\d/.test(name);

// Braces keep a group from running into its neighbours.
function needsBraces(part, before, after, options) {
  if (part.suffix || (part.prefix && part.prefix !== options.prefix)) return true;
  if (!part.prefix && options.prefix && before?.text?.endsWith(options.prefix)) return true;
  if (isNumbered(part) || part.source !== options.segment || part.modifier || !after) return false;
  return after.name ? !after.prefix && !after.suffix && isNumbered(after) : continuesName(after.text);
}

function toPatternText(part, before, after, options) {
  const { source, modifier } = part;
  if (!part.name) return modifier ? `{${escapePattern(part.text)}}${modifier}` : escapePattern(part.text);
  const braced = needsBraces(part, before, after, options);
  let group = isNumbered(part) ? '' : `:${part.name}`;
  if (group && source === options.segment) {
    group += continuesName(part.suffix) ? '\\' : '';
  } else if (!group && source === FULL_WILDCARD && (!before?.name || before.modifier || braced || part.prefix)) {
    group = '*';
  } else {
    group += `(${source})`;
  }
  const text = escapePattern(part.prefix) + group + escapePattern(part.suffix);
  return (braced ? `{${text}}` : text) + modifier;
}

/** Returns { pattern, regExp, names, hasRegExpGroups }. encode canonicalizes the fixed text. */
function compile(text, { encode, delimiter = '', prefix = '', ignoreCase = false }) {
  const options = { encode, prefix, segment: delimiter ? `[^${escapeRegExp(delimiter)}]+?` : '[^]+?' };
  const { parts } = new Parser(text, options);
  const groups = parts.filter(({ name }) => name);
  return {
    pattern: parts.map((part, i) => toPatternText(part, parts[i - 1], parts[i + 1], options)).join(''),
    regExp: new RegExp(`^${parts.map(toRegExpSource).join('')}$`, ignoreCase ? 'vi' : 'v'),
    names: groups.map(({ name }) => name),
    hasRegExpGroups: groups.some(({ source }) => source !== options.segment && source !== FULL_WILDCARD),
  };
}

module.exports = { compile, escapePattern, tokenize };
