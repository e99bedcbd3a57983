const { color, formatFailure, paint } = require('./reporters/format');

const lineLength = () => Math.max(process.stdout.columns ?? 20, 20);

module.exports = async function* dot(events) {
  const failures = [];
  const reset = color('plain') && '\x1b[0m';
  let room = lineLength();
  for await (const { type, data } of events) {
    if (type !== 'test:pass' && type !== 'test:fail') continue;
    if (type === 'test:fail') failures.push(data);
    yield type === 'test:pass' ? `${color('green')}.${reset}` : `${color('red')}X${reset}`;
    if (--room > 0) continue;
    yield '\n';
    room = lineLength();
  }
  yield '\n';
  if (failures.length > 0) yield `\n${paint('red', 'Failed tests:')}\n\n${failures.map(formatFailure).join('')}`;
};
