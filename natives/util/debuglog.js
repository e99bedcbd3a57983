const sections = (process.env.NODE_DEBUG ?? '').split(',').filter(Boolean);
const patterns = sections.map((section) => new RegExp(`^${section.split('*').map(RegExp.escape).join('.*')}$`, 'i'));

function print(section, args) {
  const { formatWithOptions, inspect } = require('internal/util/inspect');
  const options = { colors: require('internal/util/colors').shouldColorize(process.stderr) };
  process.stderr.write(`${section} ${inspect(process.pid, options)}: ${formatWithOptions(options, ...args)}\n`);
}

function debuglog(section, onFirstUse) {
  const enabled = patterns.some((pattern) => pattern.test(section));
  const withFlag = (fn) =>
    Object.defineProperty(fn, 'enabled', { get: () => enabled, enumerable: true, configurable: true });
  const debug = withFlag((...args) => {
    if (enabled) print(section.toUpperCase(), args);
  });
  let used = false;
  return withFlag((...args) => {
    if (!used) {
      used = true;
      if (typeof onFirstUse === 'function') onFirstUse(debug);
    }
    debug(...args);
  });
}

module.exports = { debug: debuglog, debuglog };
