// The wording of unhandled rejections.

const origin =
  'This error originated either by throwing inside of an async function without a catch block, ' +
  'or by rejecting a promise which was not handled with .catch().';

const isErrorLike = (reason) => typeof reason === 'object' && reason !== null && Object.hasOwn(reason, 'stack');

function describe(reason) {
  if (typeof reason !== 'object' || reason === null) return String(reason);
  return Array.isArray(reason) ? '[object Array]' : `#<${reason.constructor?.name ?? 'Object'}>`;
}

class UnhandledPromiseRejection extends Error {
  code = 'ERR_UNHANDLED_REJECTION';
  name = 'UnhandledPromiseRejection';
}

exports.toError = (reason) =>
  isErrorLike(reason)
    ? reason
    : new UnhandledPromiseRejection(`${origin} The promise rejected with the reason "${describe(reason)}".`);

exports.warn = (reason, id) => {
  const type = 'UnhandledPromiseRejectionWarning';
  process.emitWarning(isErrorLike(reason) ? String(reason.stack) : describe(reason), type);
  process.emitWarning(
    `Unhandled promise rejection. ${origin} To terminate the node process on unhandled promise rejection, ` +
      'use the CLI flag `--unhandled-rejections=strict` ' +
      `(see https://nodejs.org/api/cli.html#cli_unhandled_rejections_mode). (rejection id: ${id})`,
    type,
  );
};
