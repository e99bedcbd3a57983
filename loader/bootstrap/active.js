// process._getActiveHandles and process._getActiveRequests.

/** The sockets, servers, children and watchers that are open. An unref'd one has kRefed false. */
const handles = new Set();
const kRefed = Symbol('refed');

module.exports = {
  handles,
  kRefed,
  _getActiveHandles: () => [...handles].filter((handle) => handle[kRefed] !== false),
  // A request is Go's, so only its kind can be shown.
  _getActiveRequests: () =>
    process
      .getActiveResourcesInfo()
      .filter((kind) => /Req|^(Connect|Write)Wrap/.test(kind))
      .map((kind) => new ({ [kind]: class {} })[kind]()),
};
