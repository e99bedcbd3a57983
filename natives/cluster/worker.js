const sharing = require('internal/net/sharing');
const { Worker, cluster, obey, tell } = require('./common');

const servers = new Set();
const listenCounts = new Map();

/** The nth server that each worker puts on an address shares it, so that two calls of listen(0) get two ports. */
function groupFor(address) {
  const key = JSON.stringify(address);
  const index = listenCounts.get(key) ?? 0;
  if (address.port === 0) listenCounts.set(key, index + 1);
  return `${process.ppid}/${index}`;
}

function reportListening(server) {
  servers.add(server);
  server.once('close', () => servers.delete(server));
  cluster.worker.state = 'listening';
  const bound = server.address();
  if (typeof bound === 'string') return tell(process, 'listening', { addressType: -1, address: bound, port: -1 });
  const isAny = bound.address === '::';
  const addressType = bound.family === 'IPv6' && !isAny ? 6 : 4;
  tell(process, 'listening', { addressType, address: isAny ? null : bound.address, port: bound.port });
}

/** Lets the servers finish their connections, and then leaves the primary. */
function leave(worker) {
  worker.exitedAfterDisconnect = true;
  tell(process, 'leaving');
  let remaining = servers.size + 1;
  const countDown = () => --remaining === 0 && process.connected && process.disconnect();
  for (const server of servers) server.close(countDown);
  countDown();
}

const isLeaving = (worker) => worker.state === 'disconnecting' || worker.state === 'destroying';

Object.assign(Worker.prototype, {
  disconnect() {
    if (isLeaving(this)) return this;
    this.state = 'disconnecting';
    leave(this);
    return this;
  },

  destroy() {
    if (this.state === 'destroying') return;
    this.state = 'destroying';
    this.exitedAfterDisconnect = true;
    if (!process.connected) process.exit(0);
    tell(process, 'leaving');
    process.once('disconnect', () => process.exit(0)).disconnect();
  },
});

/** Called by the bootstrap of a process that has NODE_UNIQUE_ID. */
function setupWorker() {
  const worker = new Worker({ id: Number(process.env.NODE_UNIQUE_ID), process, state: 'online' });
  // The worker's own children are not workers.
  delete process.env.NODE_UNIQUE_ID;
  Object.assign(cluster, { isWorker: true, isMaster: false, isPrimary: false, worker });
  Object.assign(sharing, { groupFor, onListen: reportListening });
  process.once('disconnect', () => {
    worker.emit('disconnect');
    if (!worker.exitedAfterDisconnect) process.exit(0);
  });
  obey(process, { disconnect: () => leave(worker) });
  tell(process, 'online');
}

module.exports = { setupWorker };
