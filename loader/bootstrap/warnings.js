const { invalidArgType } = require('internal/errors');
const { validateString } = require('internal/validators');
const { emit, optionValues } = require('internal/process');

function createWarning(message, type, code, detail, hiddenFrom) {
  const warning = new Error(message);
  warning.name = type || 'Warning';
  if (code !== undefined) warning.code = code;
  if (typeof detail === 'string') warning.detail = detail;
  Error.captureStackTrace(warning, hiddenFrom ?? process.emitWarning);
  return warning;
}

/** Sorts out the forms (options), (type, code, ctor), (type, ctor) and (ctor). */
function readOptions([type, code, ctor]) {
  if (typeof type === 'function') return { ctor: type };
  if (typeof type === 'object' && type !== null && !Array.isArray(type))
    return { ...type, type: type.type || undefined };
  return typeof code === 'function' ? { type, ctor: code } : { type, code, ctor };
}

function emitWarning(message, ...rest) {
  const { type, code, detail, ctor } = readOptions(rest);
  if (type !== undefined) validateString(type, 'type');
  if (code !== undefined) validateString(code, 'code');
  const warning = typeof message === 'string' ? createWarning(message, type, code, detail, ctor) : message;
  if (!(warning instanceof Error)) throw invalidArgType('warning', ['Error', 'string'], warning);

  const isDeprecation = warning.name === 'DeprecationWarning';
  if (isDeprecation && process.noDeprecation) return;
  const isFatal = isDeprecation && process.throwDeprecation;
  process.nextTick(() => {
    if (isFatal) throw warning;
    emit('warning', warning);
  });
}

let hasShownHint = false;

/** The listener that Node itself has on 'warning'. */
function printWarning(warning) {
  if (!(warning instanceof Error)) return;
  const isDeprecation = warning.name === 'DeprecationWarning';
  const disabled = optionValues('disable-warning');
  if ((isDeprecation && process.noDeprecation) || disabled.includes(warning.code) || disabled.includes(warning.name))
    return;

  const text = typeof warning.toString === 'function' ? warning.toString() : Error.prototype.toString.call(warning);
  const showsStack = process.traceProcessWarnings || (isDeprecation && process.traceDeprecation);
  const lines = [
    `(node:${process.pid}) ${warning.code ? `[${warning.code}] ` : ''}${(showsStack && warning.stack) || text}`,
  ];
  if (typeof warning.detail === 'string') lines.push(warning.detail);
  if (!showsStack && !hasShownHint) {
    hasShownHint = true;
    const flag = isDeprecation ? '--trace-deprecation' : '--trace-warnings';
    lines.push(`(Use \`node ${flag} ...\` to show where the warning was created)`);
  }
  const file = optionValues('redirect-warnings').at(-1) ?? process.env.NODE_REDIRECT_WARNINGS;
  if (file) require('fs').appendFileSync(file, `${lines.join('\n')}\n`);
  else require('console').error(lines.join('\n'));
}

const announced = new Set();

function emitExperimentalWarning(feature) {
  if (announced.has(feature)) return;
  announced.add(feature);
  process.emitWarning(`${feature} is an experimental feature and might change at any time`, 'ExperimentalWarning');
}

module.exports = { emitWarning, printWarning, emitExperimentalWarning };
