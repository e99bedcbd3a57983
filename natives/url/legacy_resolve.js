// url.resolve: how a parsed reference changes a parsed base.

const { hasSlashes } = require('./legacy');

const segmentsOf = ({ pathname }) => (pathname ? pathname.split('/') : []);

function updatePath(url) {
  if (url.pathname || url.search) url.path = (url.pathname ?? '') + (url.search ?? '');
}

function takeQuery(url, { search, query }) {
  Object.assign(url, { search, query });
}

/** Changes url into the place that reference leads to from there. */
function follow(url, reference) {
  const { protocol } = reference;
  url.hash = reference.hash;
  if (reference.href === '') return;
  if (reference.slashes && !protocol) {
    Object.assign(url, reference, { protocol: url.protocol });
    if (hasSlashes(url.protocol) && url.hostname && !url.pathname) url.path = url.pathname = '/';
  } else if (!protocol || protocol === url.protocol) {
    followPath(url, reference);
  } else if (hasSlashes(protocol)) {
    changeProtocol(url, reference);
  } else {
    Object.assign(url, reference);
  }
}

// In http:a/b, the first segment is taken for the host.
function changeProtocol(url, reference) {
  let { host, pathname } = reference;
  if (!host && reference.protocol !== 'file:') {
    const [, first, rest] = /^\/*([^/]*)(.*)$/s.exec(pathname ?? '');
    [host, pathname] = [first, rest.replace(/^\/\//, '/') || '/'];
  }
  const { protocol, auth, port } = reference;
  Object.assign(url, { protocol, auth, port, pathname, host: host || '', hostname: reference.hostname || host });
  url.slashes ||= reference.slashes;
  takeQuery(url, reference);
  updatePath(url);
}

// A protocol like mailto: has no real host: what was parsed as one is the first segment.
function withHost(segments, host) {
  return host ? [host, ...segments.slice(segments[0] === '' ? 1 : 0)] : segments;
}

function restoreHost(url, segment) {
  const [auth, host] = segment?.indexOf('@') > 0 ? segment.split('@') : [url.auth, segment];
  Object.assign(url, { auth, host, hostname: host });
}

function withoutDots(segments, keepExcess) {
  const kept = [];
  let excess = 0;
  for (const segment of segments) {
    if (segment === '..') excess += kept.pop() === undefined ? 1 : 0;
    else if (segment !== '.') kept.push(segment);
  }
  return keepExcess ? [...Array(excess).fill('..'), ...kept] : kept;
}

function followPath(url, given) {
  const reference = { ...given };
  const hostless = url.protocol && !hasSlashes(url.protocol);
  const replacesPath = reference.host || reference.pathname?.[0] === '/';
  const rooted = replacesPath || url.pathname?.[0] === '/' || (url.host && reference.pathname);
  let [segments, added] = [segmentsOf(url), segmentsOf(reference)];
  if (hostless) {
    segments = withHost(segments, url.host);
    Object.assign(url, { host: '', hostname: '', port: null });
    if (reference.protocol) {
      added = withHost(added, reference.host);
      Object.assign(reference, { host: null, hostname: null, port: null });
      url.auth = null;
    }
  }
  const needsRoot = rooted && (!hostless || added[0] === '' || segments[0] === '');
  if (replacesPath || added.length > 0 || reference.search != null) takeQuery(url, reference);
  if (replacesPath) {
    takeHost(url, reference);
    segments = added;
  } else if (added.length > 0) {
    segments = [...segments.slice(0, -1), ...added];
  } else if (reference.search != null) {
    if (hostless) restoreHost(url, segments[0]);
    updatePath(url);
    return;
  }
  if (segments.length === 0) {
    Object.assign(url, { pathname: null, path: url.search ? `/${url.search}` : null });
    return;
  }
  setPath(url, segments, { hostless, rooted, needsRoot, hasHost: url.host || reference.host });
  url.auth = reference.auth || url.auth;
  url.slashes ||= reference.slashes;
}

function takeHost(url, { host, hostname, port }) {
  if (host == null) return;
  if (host !== url.host) url.auth = null;
  Object.assign(url, { host, port, hostname: hostname ?? url.hostname });
}

function setPath(url, dotted, { hostless, rooted, needsRoot, hasHost }) {
  const last = dotted.at(-1);
  const isDirectory = last === '' || ((hasHost || dotted.length > 1) && (last === '.' || last === '..'));
  const segments = withoutDots(dotted, !rooted);
  if (needsRoot && segments[0] !== '') segments.unshift('');
  if (isDirectory && !segments.join('/').endsWith('/')) segments.push('');
  const absolute = segments[0] === '';
  if (hostless) restoreHost(url, absolute ? '' : (segments.shift() ?? ''));
  if (!absolute && url.host && segments.length > 0) segments.unshift('');
  Object.assign(url, { pathname: segments.length > 0 ? segments.join('/') : null, path: null });
  updatePath(url);
}

module.exports = { follow };
