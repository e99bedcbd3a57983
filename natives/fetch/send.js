const { Buffer } = require('buffer');
const { addAbortListener, once } = require('events');
const { unsupported } = require('internal/errors');
const { Body, stateOf } = require('./body');
const { Headers, rawPairs } = require('./headers');
const { Request } = require('./request');
const { BODILESS_STATUSES, REDIRECT_STATUSES, sealedResponse } = require('./response');
const { FetchTiming } = require('./timing');

const MAX_REDIRECTS = 20;
const CONDITIONS = ['if-match', 'if-modified-since', 'if-none-match', 'if-range', 'if-unmodified-since'];
const DECODERS = {
  __proto__: null,
  gzip: 'createGunzip',
  'x-gzip': 'createGunzip',
  deflate: 'createUnzip',
  br: 'createBrotliDecompress',
};

const agents = {};

class SocketError extends Error {
  name = 'SocketError';
  code = 'UND_ERR_SOCKET';
}

/** Programs know a connection that closed early by undici's name for that. */
const toCause = (error) =>
  error?.code === 'ECONNRESET' && !error.syscall ? new SocketError('other side closed') : error;

async function fetch(input, init) {
  const request = stateOf.get(new Request(input, init));
  if (request.integrity) throw unsupported('The integrity option of fetch', 'hash the body with crypto instead');
  if (init?.dispatcher) throw unsupported('The dispatcher option of fetch', 'it is not built on undici');
  const signal = request.followed;
  signal?.throwIfAborted();
  try {
    const { protocol } = new URL(request.url);
    if (protocol === 'http:' || protocol === 'https:') return await fetchOverHttp(request);
    return fetchLocal(protocol, request.url);
  } catch (cause) {
    throw signal?.aborted ? signal.reason : new TypeError('fetch failed', { cause: toCause(cause) });
  }
}

function fetchLocal(protocol, url) {
  const respond = (source, type) =>
    sealedResponse({
      type: 'basic',
      url,
      statusText: 'OK',
      headers: new Headers({ 'content-type': type }),
      body: new Body(source),
    });
  if (protocol === 'blob:') {
    const blob = require('buffer').resolveObjectURL(url);
    if (!blob) throw new Error('invalid method');
    return respond(blob, blob.type);
  }
  if (protocol !== 'data:') throw new Error(protocol === 'file:' ? 'not implemented... yet...' : 'unknown scheme');
  const [, type, base64, escaped] = /^data:([^,]*?)(;\s*base64)?,([^#]*)/i.exec(url) ?? [];
  if (escaped === undefined) throw new Error('failed to fetch the data URL');
  const text = escaped.replace(/%([0-9a-f]{2})/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
  return respond(
    Buffer.from(text, base64 ? 'base64' : 'latin1'),
    type.includes('/') ? type : 'text/plain;charset=US-ASCII',
  );
}

async function fetchOverHttp(request) {
  const timing = new FetchTiming(request.url);
  let chunks = request.body?.take();
  for (let redirects = 0; ; redirects++) {
    timing.sending(redirects > 0);
    const incoming = await exchange(request, chunks);
    timing.answered(incoming.statusCode);
    const { statusCode, headers } = incoming;
    if (!REDIRECT_STATUSES.includes(statusCode) || !headers.location || request.redirect === 'manual') {
      return toResponse(request, incoming, redirects > 0, timing);
    }
    incoming.resume();
    if (request.redirect === 'error') throw new Error('unexpected redirect');
    if (redirects === MAX_REDIRECTS) throw new Error('redirect count exceeded');
    redirect(request, statusCode, new URL(headers.location, request.url));
    chunks = request.body?.replay();
  }
}

/** Points a request at a new place: "HTTP-redirect fetch" in the Fetch Standard. */
function redirect(request, status, url) {
  if (url.protocol !== 'http:' && url.protocol !== 'https:') throw new Error('URL scheme must be a HTTP(S) scheme');
  const dropped =
    url.origin === new URL(request.url).origin ? [] : ['authorization', 'proxy-authorization', 'cookie', 'host'];
  if (status === 303 ? request.method !== 'HEAD' : status < 303 && request.method === 'POST') {
    Object.assign(request, { method: 'GET', body: null });
    dropped.push('content-encoding', 'content-language', 'content-length', 'content-location', 'content-type');
  }
  if (request.body && request.body.length === undefined) throw new Error('a stream cannot be sent twice');
  for (const name of dropped) request.headers.delete(name);
  request.url = url.href;
}

function defaultHeaders({ url, headers, mode, cache }) {
  const defaults = { accept: '*/*', 'accept-language': '*', 'sec-fetch-mode': mode, 'user-agent': 'node' };
  // To another origin the browser would send these as the page's own, which CORS may refuse.
  if (require('internal/net/binding').lookup(new URL(url).hostname).length > 0) {
    const isConditional = cache === 'default' && CONDITIONS.some((name) => headers.has(name));
    if (cache === 'no-cache') defaults['cache-control'] = 'max-age=0';
    else if (cache === 'no-store' || cache === 'reload' || isConditional)
      Object.assign(defaults, { pragma: 'no-cache', 'cache-control': 'no-cache' });
  }
  return { ...defaults, 'accept-encoding': headers.has('range') ? 'identity' : 'gzip, deflate' };
}

/** Sends one request, and resolves to the http.IncomingMessage that answers it. */
function exchange(request, chunks) {
  const { url, method, headers, body, followed: signal } = request;
  const { protocol, host } = new URL(url);
  const client = require(protocol.slice(0, -1));
  agents[protocol] ??= new client.Agent({ keepAlive: true, timeout: 4000 });
  const outgoing = client.request(url, {
    method,
    agent: agents[protocol],
    headers: { host, connection: 'keep-alive' },
  });
  for (const [name, value] of rawPairs(headers)) {
    if (name.toLowerCase() !== 'host')
      outgoing[name.toLowerCase() === 'connection' ? 'setHeader' : 'appendHeader'](name, value);
  }
  for (const [name, value] of Object.entries(defaultHeaders(request)))
    if (!headers.has(name)) outgoing.setHeader(name, value);
  if (body?.length !== undefined) outgoing.setHeader('content-length', body.length);
  else if (body && !headers.has('content-length')) outgoing.setHeader('transfer-encoding', 'chunked');
  else if (!body && /^(POST|PUT|PATCH)$/.test(method)) outgoing.setHeader('content-length', 0);

  return new Promise((resolve, reject) => {
    outgoing.on('response', resolve).on('error', reject);
    if (signal) {
      const listener = addAbortListener(signal, () => outgoing.destroy(new Error('aborted')));
      outgoing.on('close', listener[Symbol.dispose]);
    }
    writeAll(outgoing, chunks ?? []).catch((error) => outgoing.destroy(error));
  });
}

async function writeAll(outgoing, chunks) {
  for await (const chunk of chunks) {
    if (!outgoing.write(chunk)) await once(outgoing, 'drain');
  }
  outgoing.end();
}

function toResponse(request, incoming, redirected, timing) {
  const { statusCode: status, statusMessage: statusText, rawHeaders } = incoming;
  const headers = new Headers();
  for (let i = 0; i < rawHeaders.length; i += 2) headers.append(rawHeaders[i].toLowerCase(), rawHeaders[i + 1]);
  const hasBody = request.method !== 'HEAD' && !BODILESS_STATUSES.includes(status);
  if (!hasBody) incoming.resume().on('end', () => timing.end());
  // A body that has all come must not hold the process open just because nobody reads it.
  process.nextTick(() => incoming.complete && incoming.socket?.unref());
  const body = hasBody ? new Body(readBody(incoming, request.followed, timing)) : null;
  return sealedResponse({
    type: 'basic',
    url: request.url.split('#')[0],
    redirected,
    status,
    statusText,
    headers,
    body,
  });
}

async function* readBody(incoming, signal, timing) {
  const codings = incoming.headers['content-encoding']?.toLowerCase().split(/\s*,\s*/) ?? [];
  let stream = incoming;
  if (codings.every((coding) => coding in DECODERS)) {
    for (const coding of codings.reverse())
      stream = require('stream').pipeline(stream, require('zlib')[DECODERS[coding]](), () => {});
  }
  try {
    signal?.throwIfAborted();
    if (stream !== incoming) incoming.on('data', (chunk) => timing.countEncoded(chunk));
    for await (const chunk of stream) {
      if (stream === incoming) timing.countEncoded(chunk);
      timing.countDecoded(chunk);
      yield chunk;
    }
    timing.end();
  } catch (cause) {
    throw signal?.aborted ? signal.reason : new TypeError('terminated', { cause: toCause(cause) });
  }
}

module.exports = { fetch };
