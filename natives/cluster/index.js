const { cluster } = require('./common');

// In a worker, the bootstrap has filled the module in already.
if (!cluster.isWorker) require('./primary');

module.exports = cluster;
