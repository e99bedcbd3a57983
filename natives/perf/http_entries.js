// Times HTTP exchanges, from when an observer first asks for them.

const { subscribe } = require('diagnostics_channel');
const { now } = require('./binding');
const { publishTiming } = require('./timeline');

const startTimes = new WeakMap();
const headersOf = (message) => message.getHeaders?.() ?? message.headers;

for (const [side, name] of Object.entries({ client: 'HttpClient', server: 'HttpRequest' })) {
  subscribe(`http.${side}.request.start`, ({ request }) => startTimes.set(request, now()));
  subscribe(`http.${side}.response.finish`, ({ request, response }) => {
    const startTime = startTimes.get(request);
    const { method, url = `${request.protocol}//${request.host}${request.path}` } = request;
    const { statusCode, statusMessage } = response;
    const detail = {
      req: { method, url, headers: headersOf(request) },
      res: { statusCode, statusMessage, headers: headersOf(response) },
    };
    if (startTime) publishTiming({ name, entryType: 'http', startTime, duration: now() - startTime, detail });
  });
}
