// --enable-source-maps: finds the map of each module, and has stack traces name the original sources.

const { optionValues } = require('internal/process');
const { validateBoolean, validateObject } = require('internal/validators');

const plainStackTrace = Error.prepareStackTrace;
/** By module URL. A map is read when it is first needed. */
const modules = new Map();
let support;

const toURL = (name) => (/^\w+:/.test(name) ? name : require('url').pathToFileURL(name).href);
const toName = (url) => (url.startsWith('file:') ? require('url').fileURLToPath(url) : url);

function setSourceMapsSupport(enabled, options = {}) {
  validateBoolean(enabled, 'enabled');
  validateObject(options, 'options');
  const { nodeModules = false, generatedCode = false } = options;
  validateBoolean(nodeModules, 'options.nodeModules');
  validateBoolean(generatedCode, 'options.generatedCode');
  support = Object.freeze({ __proto__: null, enabled, nodeModules, generatedCode });
  process.sourceMapsEnabled = enabled;
  const isCustom = ![plainStackTrace, mappedStackTrace].includes(Error.prepareStackTrace);
  if (!isCustom && plainStackTrace?.name === 'ErrorPrepareStackTrace')
    Error.prepareStackTrace = enabled ? mappedStackTrace : plainStackTrace;
}

function remember(name, mapURL, source) {
  if (support.enabled && (support.nodeModules || !name.includes('/node_modules/')))
    modules.set(toURL(name), { mapURL, source });
}

function readMap(url, { mapURL, source }) {
  const [, header, inline] = /^data:(.*?),(.*)/.exec(mapURL) ?? [];
  const base = inline === undefined ? new URL(mapURL, url) : url;
  const text =
    inline === undefined
      ? require('fs').readFileSync(base)
      : Buffer.from(inline, header.endsWith(';base64') ? 'base64' : 'utf8');
  const payload = JSON.parse(text);
  payload.sources = payload.sources.map((name) => new URL((payload.sourceRoot ?? '') + name, base).href);
  payload.sourceRoot = '';
  const { SourceMap } = require('./source_map');
  return new SourceMap(payload, { lineLengths: source.split(/[\n\u2028\u2029]/).map((line) => line.length) });
}

function findSourceMap(name) {
  const module = typeof name === 'string' ? modules.get(toURL(name)) : undefined;
  if (module && !('map' in module)) {
    module.map = undefined;
    try {
      module.map = readMap(toURL(name), module);
    } catch {
      // As in Node, a faulty map is no map.
    }
  }
  return module?.map;
}

function describeFrame(site, caller) {
  const map = findSourceMap(site.getFileName());
  const entryAt = (line, column) => map.findEntry(line - 1, column - 1);
  const { originalSource, originalLine, originalColumn } = map
    ? entryAt(site.getLineNumber(), site.getColumnNumber())
    : {};
  if (originalSource === undefined) return `${site}`;

  // The name that the function has at its declaration, or else at its call.
  let { name } = entryAt(site.getEnclosingLineNumber(), site.getEnclosingColumnNumber());
  if (caller?.getFileName() === site.getFileName())
    name ??= entryAt(caller.getLineNumber(), caller.getColumnNumber()).name;
  name ??= site.getFunctionName() ?? site.getMethodName() ?? '<anonymous>';
  const type = site.getTypeName();
  if (type && type !== 'global') name = `${type}.${name}`;
  if (site.isAsync()) name = `async ${name}`;
  else if (site.isConstructor()) name = `new ${name}`;
  return `${name} (${toName(originalSource)}:${originalLine + 1}:${originalColumn + 1})`;
}

function mappedStackTrace(error, sites) {
  const frames = sites.map((site, index) => `\n    at ${describeFrame(site, sites[index + 1])}`);
  return plainStackTrace(error, []) + frames.join('');
}

/** Serves the report of an uncaught error. */
function findOriginalLine(name, line, column) {
  const map = support.enabled ? findSourceMap(name) : undefined;
  const { originalSource, originalLine, originalColumn } = map?.findEntry(line - 1, column - 1) ?? {};
  if (originalSource === undefined) return undefined;
  const fs = require('fs');
  const { sources, sourcesContent } = map.payload;
  const file = toName(originalSource);
  const source =
    sourcesContent?.[sources.indexOf(originalSource)] ?? (fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '');
  const text = source.split(/\r?\n/)[originalLine];
  return text ? { file, text, line: originalLine + 1, offset: originalColumn } : undefined;
}

const isOnFromStart = ['enable-source-maps', 'experimental-transform-types'].some(
  (flag) => optionValues(flag).at(-1) === 'true',
);
setSourceMapsSupport(isOnFromStart, { nodeModules: isOnFromStart, generatedCode: isOnFromStart });

module.exports = {
  findSourceMap,
  getSourceMapsSupport: () => support,
  setSourceMapsSupport,
  remember,
  findOriginalLine,
};
