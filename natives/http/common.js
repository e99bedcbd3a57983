// _http_common, of which packages use the checks of headers.

const { refuse } = require('internal/classes');
const { METHODS, isToken } = require('./binding');

Object.assign(exports, {
  _checkInvalidHeaderChar: (text) => /[^\t\x20-\x7e\x80-\xff]/.test(text),
  _checkIsHttpToken: isToken,
  chunkExpression: /\bchunked\b/i,
  continueExpression: /\b100-continue\b/i,
  CRLF: '\r\n',
  methods: METHODS,
});
refuse(exports, '_http_common', "it exposes Node's own implementation", 'HTTPParser freeParser isLenient prepareError');
