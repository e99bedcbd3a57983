const { StringDecoder } = require('string_decoder');
const { clearTimeout, setTimeout } = require('timers');
const { ESCAPE, describeKey, isUnfinished } = require('./keys');

const DEFAULT_ESCAPE_TIMEOUT = 500;

const decoded = new WeakSet();

/** Makes a stream emit 'keypress' events. It reads the stream only while somebody listens for them. */
module.exports = function emitKeypressEvents(stream, reader = {}) {
  if (decoded.has(stream)) return;
  decoded.add(stream);
  const decoder = new StringDecoder('utf8');
  let sequence = '';
  let escapeTimer;

  function emitKey() {
    const complete = sequence;
    sequence = '';
    if (complete !== '') stream.emit('keypress', ...describeKey(complete));
  }

  function onData(data) {
    if (stream.listenerCount('keypress') === 0) {
      stream.removeListener('data', onData);
      stream.on('newListener', onNewListener);
      return;
    }
    const characters = [...decoder.write(data)];
    if (characters.length === 0) return;
    clearTimeout(escapeTimer);
    // Several characters at once are pasted, and a pasted tab does not ask for completion.
    reader._sawKeyPress = characters.length === 1;
    characters.forEach((character, index) => {
      reader.isCompletionEnabled = index === characters.length - 1;
      sequence += character;
      if (!isUnfinished(sequence)) emitKey();
    });
    // Only time tells the Escape key from the start of a sequence.
    if (sequence.endsWith(ESCAPE))
      escapeTimer = setTimeout(emitKey, reader.escapeCodeTimeout ?? DEFAULT_ESCAPE_TIMEOUT);
  }

  function onNewListener(type) {
    if (type !== 'keypress') return;
    stream.on('data', onData);
    stream.removeListener('newListener', onNewListener);
  }

  if (stream.listenerCount('keypress') > 0) stream.on('data', onData);
  else stream.on('newListener', onNewListener);
};
