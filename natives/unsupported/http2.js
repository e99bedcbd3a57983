// Packages that speak both protocols read these constants as they load, so they are real.

const { refuse } = require('internal/classes');
const { METHODS } = require('internal/http/binding');

const HEADERS = `:authority :method :path :protocol :scheme :status accept accept-charset accept-encoding accept-language
  accept-ranges age allow alt-svc authorization cache-control connection content-disposition content-encoding
  content-language content-length content-location content-range content-type cookie date etag expect expires forwarded
  from host http2-settings if-match if-modified-since if-none-match if-range if-unmodified-since keep-alive last-modified
  link location origin proxy-authenticate proxy-authorization proxy-connection range referer retry-after server set-cookie
  te trailer transfer-encoding upgrade user-agent vary via www-authenticate x-forwarded-for`;

/** RFC 9113, section 7, in the order of their numbers. */
const ERRORS = `NO_ERROR PROTOCOL_ERROR INTERNAL_ERROR FLOW_CONTROL_ERROR SETTINGS_TIMEOUT STREAM_CLOSED FRAME_SIZE_ERROR
  REFUSED_STREAM CANCEL COMPRESSION_ERROR CONNECT_ERROR ENHANCE_YOUR_CALM INADEQUATE_SECURITY HTTP_1_1_REQUIRED`;

const toName = (text) =>
  text
    .replace(/^:|^I'm a /, '')
    .replace(/[- ]/g, '_')
    .toUpperCase();

const constants = {};
for (const header of HEADERS.split(/\s+/)) constants[`HTTP2_HEADER_${toName(header)}`] = header;
for (const method of METHODS) constants[`HTTP2_METHOD_${toName(method)}`] = method;
for (const [number, name] of ERRORS.split(/\s+/).entries()) constants[`NGHTTP2_${name}`] = number;
for (const [status, reason] of Object.entries(require('internal/http/status_codes'))) {
  constants[`HTTP_STATUS_${toName(reason)}`] = Number(status);
}

exports.constants = constants;
exports.sensitiveHeaders = Symbol('sensitiveHeaders');
refuse(
  exports,
  'http2',
  "a sandbox's network speaks HTTP/1.1; use http",
  'connect createServer createSecureServer getDefaultSettings getPackedSettings getUnpackedSettings performServerHandshake Http2ServerRequest Http2ServerResponse',
);
