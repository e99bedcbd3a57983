const { validateBoolean } = require('internal/validators');
const { isIterable, isNodeStream, isWebStream } = require('./status');

exports.finished = function finished(stream, options) {
  if (options?.cleanup) validateBoolean(options.cleanup, 'cleanup');
  return new Promise((resolve, reject) => {
    const stop = require('./finished').finished(stream, options, (error) => {
      if (options?.cleanup) stop();
      if (error) reject(error);
      else resolve();
    });
  });
};

const isOptions = (value) =>
  typeof value === 'object' && value !== null && !isNodeStream(value) && !isIterable(value) && !isWebStream(value);

exports.pipeline = function pipeline(...stages) {
  return new Promise((resolve, reject) => {
    const options = isOptions(stages.at(-1)) ? stages.pop() : {};
    require('./pipeline').runPipeline(stages, options, (error, value) => (error ? reject(error) : resolve(value)));
  });
};
