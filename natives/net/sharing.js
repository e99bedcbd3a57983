// Set by a cluster's worker. Servers of one group share a port, and take its connections in turn.
module.exports = { groupFor: undefined, onListen: undefined };
