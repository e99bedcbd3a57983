const EventEmitter = require('events');
const { inherit } = require('internal/classes');

// The stream classes are plain functions, since much code inherits by calling them on its own `this`.
function Stream(options) {
  EventEmitter.call(this, options);
}

inherit(Stream, EventEmitter);

Stream.prototype.pipe = function (destination, options) {
  return require('./legacy').pipe(this, destination, options);
};

module.exports = Stream;
