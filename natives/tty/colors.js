// How many colours a terminal has, as bits, going by the environment's conventions.

const { validateInteger } = require('internal/validators');

const [MONOCHROME, BASIC, INDEXED, TRUE_COLOR] = [1, 4, 8, 24];

const FORCED = { __proto__: null, '': BASIC, 1: BASIC, true: BASIC, 2: INDEXED, 3: TRUE_COLOR };
const CI_SERVICES = {
  APPVEYOR: INDEXED,
  BUILDKITE: INDEXED,
  CIRCLECI: TRUE_COLOR,
  DRONE: INDEXED,
  GITEA_ACTIONS: TRUE_COLOR,
  GITHUB_ACTIONS: TRUE_COLOR,
  GITLAB_CI: INDEXED,
  TRAVIS: INDEXED,
};
const TRUE_COLOR_TERMS = /^(mosh|rxvt-unicode-24bit|terminator|xterm-kitty)$/;
const BASIC_TERMS = /^(eterm|cons25|console|cygwin|dtterm|gnome|hurd|jfbterm|konsole|kterm|mlterm|putty|st)$/;
const BASIC_TERM_PATTERNS = /ansi|color|linux|direct|^con\d*x\d|^(rxvt|screen|xterm|vt100|vt220)/;

let warned = false;

function warnOfIgnoredVariables(env) {
  const ignored = ['NODE_DISABLE_COLORS', 'NO_COLOR'].filter((name) => env[name]);
  if (warned || ignored.length === 0) return;
  warned = true;
  process.emitWarning(`The '${ignored.join("' and '")}' env is ignored due to the 'FORCE_COLOR' env being set.`, 'Warning');
}

function depthOfService(env) {
  if ('TF_BUILD' in env && 'AGENT_NAME' in env) return BASIC;
  if ('CI' in env) {
    const service = Object.keys(CI_SERVICES).find((name) => name in env);
    return CI_SERVICES[service] ?? (env.CI_NAME === 'codeship' ? INDEXED : MONOCHROME);
  }
  if ('TEAMCITY_VERSION' in env) return /^(9\.0*[1-9]\d*\.|\d{2,}\.)/.test(env.TEAMCITY_VERSION) ? BASIC : MONOCHROME;
  return undefined;
}

function depthOfProgram({ TERM_PROGRAM: name, TERM_PROGRAM_VERSION: version }) {
  if (name === 'iTerm.app') return !version || /^[0-2]\./.test(version) ? INDEXED : TRUE_COLOR;
  if (name === 'HyperTerm' || name === 'MacTerm') return TRUE_COLOR;
  return name === 'Apple_Terminal' ? INDEXED : undefined;
}

function depthOfTerm({ COLORTERM: colorTerm, TERM: term = '' }) {
  if (colorTerm === 'truecolor' || colorTerm === '24bit' || term.includes('truecolor')) return TRUE_COLOR;
  if (term.startsWith('xterm-256')) return INDEXED;
  const name = term.toLowerCase();
  if (TRUE_COLOR_TERMS.test(name)) return TRUE_COLOR;
  return colorTerm || BASIC_TERMS.test(name) || BASIC_TERM_PATTERNS.test(name) ? BASIC : MONOCHROME;
}

function getColorDepth(env = process.env) {
  if (env.FORCE_COLOR !== undefined) {
    if (env.FORCE_COLOR in FORCED) warnOfIgnoredVariables(env);
    return FORCED[env.FORCE_COLOR] ?? MONOCHROME;
  }
  if (env.NODE_DISABLE_COLORS || env.NO_COLOR || env.TERM === 'dumb') return MONOCHROME;
  if (env.TMUX) return TRUE_COLOR;
  return depthOfService(env) ?? depthOfProgram(env) ?? depthOfTerm(env);
}

function hasColors(count, env) {
  if (env === undefined && (count === undefined || (typeof count === 'object' && count !== null))) {
    return hasColors(16, count);
  }
  validateInteger(count, 'count', 2);
  return count <= 2 ** getColorDepth(env);
}

/** Tells whether what is written to a stream should be coloured. */
function shouldColorize(stream) {
  if (process.env.FORCE_COLOR !== undefined) return getColorDepth() > 2;
  return Boolean(stream?.isTTY) && (typeof stream.getColorDepth !== 'function' || stream.getColorDepth() > 2);
}

module.exports = { getColorDepth, hasColors, shouldColorize };
