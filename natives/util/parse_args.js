const { codedError, invalidArgType, invalidArgValue } = require('internal/errors');
const { validateArray, validateBoolean, validateObject, validateString } = require('internal/validators');

// Nothing is read from a prototype, where another package may have put anything.
const ownCopy = (object) => Object.assign(Object.create(null), object);

const parseError = (code, message) => codedError(TypeError, `ERR_PARSE_ARGS_${code}`, message);

function checkOption(option, path) {
  const { type, short, multiple, default: fallback } = option;
  if (type !== 'string' && type !== 'boolean') throw invalidArgType(`${path}.type`, "('string|boolean')", type);
  if ('short' in option) {
    validateString(short, `${path}.short`);
    if (short.length !== 1) throw invalidArgValue(`${path}.short`, short, 'must be a single character');
  }
  if ('multiple' in option) validateBoolean(multiple, `${path}.multiple`);
  if (fallback === undefined) return;
  const validate = type === 'string' ? validateString : validateBoolean;
  if (multiple) {
    validateArray(fallback, `${path}.default`);
    for (const [index, item] of fallback.entries()) validate(item, `${path}.default[${index}]`);
  } else {
    validate(fallback, `${path}.default`);
  }
}

function readConfig(given) {
  const config = ownCopy(given);
  // With -e there is no script's name among the arguments.
  const isEval = process.execArgv.some((arg) => /^(-e|-p|-pe|--eval|--print)(=|$)/.test(arg));
  config.args ??= process.argv.slice(isEval ? 1 : 2);
  config.strict ??= true;
  config.allowPositionals ??= !config.strict;
  validateArray(config.args, 'args');
  for (const name of ['strict', 'allowPositionals', 'tokens', 'allowNegative'])
    validateBoolean(config[name] ?? false, name);
  validateObject(config.options ?? {}, 'options');
  const options = new Map();
  for (const [name, option] of Object.entries(config.options ?? {})) {
    validateObject(option, `options.${name}`);
    options.set(name, ownCopy(option));
    checkOption(options.get(name), `options.${name}`);
  }
  return { ...config, __proto__: null, options };
}

// Splits one argument into its options: { name, rawName, value }. In -abfFILE there are three.
function optionsIn(arg, options) {
  if (arg.startsWith('--')) {
    const equals = arg.includes('=', 3) ? arg.indexOf('=') : arg.length;
    const value = equals < arg.length ? arg.slice(equals + 1) : undefined;
    return [{ name: arg.slice(2, equals), rawName: arg.slice(0, equals), value }];
  }
  const found = [];
  for (let i = 1; i < arg.length; i++) {
    const name = [...options.keys()].find((long) => options.get(long).short === arg[i]) ?? arg[i];
    const value = (options.get(name)?.type === 'string' && arg.slice(i + 1)) || undefined;
    found.push({ name, rawName: `-${arg[i]}`, value });
    if (value !== undefined) break;
  }
  return found;
}

const looksLikeOption = (arg) => arg?.length > 1 && arg[0] === '-';

function tokenize({ args, options }) {
  const tokens = [];
  let terminated = false;
  for (let next = 0; next < args.length; ) {
    const index = next++;
    if (terminated || !looksLikeOption(args[index])) {
      tokens.push({ kind: 'positional', index, value: args[index] });
    } else if (args[index] === '--') {
      terminated = true;
      tokens.push({ kind: 'option-terminator', index });
    } else {
      for (const { name, rawName, value } of optionsIn(args[index], options)) {
        const token = { kind: 'option', name, rawName, index, value, inlineValue: value === undefined ? value : true };
        if (value === undefined && options.get(name)?.type === 'string' && args[next] != null) {
          Object.assign(token, { value: args[next++], inlineValue: false });
        }
        tokens.push(token);
      }
    }
  }
  return tokens;
}

function checkUse({ name: written, rawName, value, inlineValue }, { options, allowNegative, allowPositionals }) {
  const negated = allowNegative && !options.has(written) && written.startsWith('no-');
  const name = negated ? written.slice(3) : written;
  const { type, short } = options.get(name) ?? ownCopy();
  if (type === undefined || (negated && type !== 'boolean')) {
    const hint = `. To specify a positional argument starting with a '-', place it at the end of the command after '--', as in '-- ${JSON.stringify(rawName)}`;
    throw parseError('UNKNOWN_OPTION', `Unknown option '${rawName}'${allowPositionals ? hint : ''}`);
  }
  const spelled = short ? `-${short}, --${name}` : `--${name}`;
  if (type === 'string' && typeof value !== 'string') {
    throw parseError('INVALID_OPTION_VALUE', `Option '${spelled} <value>' argument missing`);
  }
  if (type === 'boolean' && value !== undefined) {
    throw parseError('INVALID_OPTION_VALUE', `Option '${spelled}' does not take an argument`);
  }
  if (!inlineValue && looksLikeOption(value)) {
    const example = rawName.startsWith('--') ? `'${rawName}=-XYZ'` : `'--${name}=-XYZ' or '${rawName}-XYZ'`;
    throw parseError(
      'INVALID_OPTION_VALUE',
      `Option '${rawName}' argument is ambiguous.\nDid you forget to specify the option argument for '${rawName}'?\n` +
        `To specify an option argument starting with a dash use ${example}.`,
    );
  }
}

function store(values, token, { options, allowNegative }) {
  const negated = allowNegative && token.name.startsWith('no-') && token.value === undefined;
  if (negated) token.name = token.name.slice(3);
  const value = token.value ?? !negated;
  if (options.get(token.name)?.multiple) {
    values[token.name] ??= [];
    values[token.name].push(value);
  } else {
    values[token.name] = value;
  }
}

function parseArgs(given = {}) {
  const config = readConfig(given);
  const [tokens, values, positionals] = [tokenize(config), ownCopy(), []];
  for (const token of tokens) {
    if (token.kind === 'option') {
      if (config.strict) checkUse(token, config);
      store(values, token, config);
    } else if (token.kind === 'positional' && config.allowPositionals) {
      positionals.push(token.value);
    } else if (token.kind === 'positional') {
      const message = `Unexpected argument '${token.value}'. This command does not take positional arguments`;
      throw parseError('UNEXPECTED_POSITIONAL', message);
    }
  }
  for (const [name, option] of config.options) {
    if (option.default !== undefined) values[name] ??= option.default;
  }
  Reflect.deleteProperty(values, '__proto__');
  return config.tokens ? { values, positionals, tokens } : { values, positionals };
}

module.exports = { parseArgs };
