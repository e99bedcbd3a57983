const { invalidArgValue } = require('internal/errors');
const { validateInteger } = require('internal/validators');

const defaults = { bytes: 64 * 1024, objects: 16 };

exports.getDefaultHighWaterMark = (objectMode) => (objectMode ? defaults.objects : defaults.bytes);

exports.setDefaultHighWaterMark = (objectMode, value) => {
  validateInteger(value, 'value', 0);
  defaults[objectMode ? 'objects' : 'bytes'] = value;
};

/** `sideOption` names the option that one side of a duplex falls back on. */
exports.highWaterMarkOf = (options, objectMode, sideOption) => {
  const mark = options?.highWaterMark ?? (sideOption ? options?.[sideOption] : undefined);
  if (mark === undefined || mark === null) return exports.getDefaultHighWaterMark(objectMode);
  if (!Number.isInteger(mark) || mark < 0) throw invalidArgValue(`options.${sideOption ?? 'highWaterMark'}`, mark);
  return mark;
};
