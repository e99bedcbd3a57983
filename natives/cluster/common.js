// What a primary and its workers have in common.

const EventEmitter = require('events');

/** Stands for a worker: in the primary for a child process, and in that child for itself. */
function Worker(options) {
  if (!(this instanceof Worker)) return new Worker(options);
  EventEmitter.call(this);
  this.exitedAfterDisconnect = undefined;
  this.state = options?.state || 'none';
  this.id = options?.id | 0;
  if (!options?.process) return;
  this.process = options.process;
  this.process.on('error', (...args) => this.emit('error', ...args));
  this.process.on('message', (...args) => this.emit('message', ...args));
}

Object.setPrototypeOf(Worker, EventEmitter);
Object.setPrototypeOf(Worker.prototype, EventEmitter.prototype);

Object.assign(Worker.prototype, {
  kill(...args) {
    this.destroy(...args);
  },

  send(...args) {
    return this.process.send(...args);
  },

  isDead() {
    return this.process.exitCode != null || this.process.signalCode != null;
  },

  isConnected() {
    return this.process.connected;
  },
});

const cmd = 'NODE_CLUSTER';

/** Sends one of the cluster's own messages, if the other side is still there. */
function tell(peer, act, details) {
  if (peer.connected) peer.send({ cmd, act, ...details }, () => {});
}

/** Calls the handler that each of the cluster's own messages names. */
function obey(peer, handlers) {
  peer.on('internalMessage', (message) => {
    if (message.cmd === cmd && Object.hasOwn(handlers, message.act)) handlers[message.act](message);
  });
}

const cluster = Object.assign(new EventEmitter(), { isWorker: false, isMaster: true, isPrimary: true, Worker });

module.exports = { Worker, cluster, obey, tell };
