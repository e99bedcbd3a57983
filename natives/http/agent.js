const EventEmitter = require('events');
const { inherit } = require('internal/classes');
const { validateNumber, validateOneOf } = require('internal/validators');

/** Pools connections by host and port. */
function Agent(options) {
  if (!(this instanceof Agent)) return new Agent(options);
  EventEmitter.call(this);
  this.options = { __proto__: null, ...options, noDelay: options?.noDelay ?? true, path: null };
  this.defaultPort = this.options.defaultPort ?? 80;
  this.protocol = this.options.protocol ?? 'http:';
  this.requests = { __proto__: null };
  this.sockets = { __proto__: null };
  this.freeSockets = { __proto__: null };
  this.keepAlive = this.options.keepAlive ?? false;
  this.keepAliveMsecs = this.options.keepAliveMsecs ?? 1000;
  this.maxSockets = this.options.maxSockets || Agent.defaultMaxSockets;
  this.maxFreeSockets = this.options.maxFreeSockets || 256;
  this.maxTotalSockets = this.options.maxTotalSockets ?? Infinity;
  this.scheduling = this.options.scheduling ?? 'lifo';
  validateNumber(this.maxTotalSockets, 'maxTotalSockets', 1);
  validateOneOf(this.scheduling, 'scheduling', ['fifo', 'lifo']);
  this.totalSocketCount = 0;
  const { agentKeepAliveTimeoutBuffer: margin } = this.options;
  this.agentKeepAliveTimeoutBuffer = Number.isFinite(margin) && margin >= 0 ? margin : 1000;
  this.on('free', (socket, socketOptions) => release(this, socket, socketOptions));
}

Agent.defaultMaxSockets = Infinity;

function add(lists, name, item) {
  lists[name] ??= [];
  lists[name].push(item);
}

function remove(lists, name, item) {
  const index = lists[name]?.indexOf(item) ?? -1;
  if (index >= 0) lists[name].splice(index, 1);
  if (lists[name]?.length === 0) delete lists[name];
  return item;
}

const kOptions = Symbol('options');
const ignoreError = () => {};

function assign(agent, request, socket) {
  const timeout = request.timeout ?? agent.options.timeout;
  if (timeout !== undefined) socket.setTimeout?.(timeout);
  request.onSocket(socket);
}

function connect(agent, request) {
  agent.createSocket(request, request[kOptions], (error, socket) => {
    if (error) request.onSocket(socket, error);
    else assign(agent, request, socket);
  });
}

/** Gives a socket that a request has finished with to the next request, or to the pool. */
function release(agent, socket, options) {
  const name = agent.getName(options);
  if (!socket.writable) return socket.destroy();
  const waiting = remove(agent.requests, name, agent.requests[name]?.[0]);
  if (waiting) return assign(agent, waiting, socket);
  const isWanted = agent.keepAlive && (agent.freeSockets[name]?.length ?? 0) < agent.maxFreeSockets;
  if (!isWanted || Object.keys(agent.requests).length > 0 || !agent.keepSocketAlive(socket)) return socket.destroy();
  socket._httpMessage = null;
  add(agent.freeSockets, name, remove(agent.sockets, name, socket));
  socket.on('error', ignoreError);
}

const hasRoom = (agent, name) =>
  (agent.sockets[name]?.length ?? 0) < agent.maxSockets && agent.totalSocketCount < agent.maxTotalSockets;

function track(agent, socket, options) {
  const name = agent.getName(options);
  const onFree = () => agent.emit('free', socket, options);
  const onTimeout = () => agent.freeSockets[name]?.includes(socket) && socket.destroy();
  const forget = () => {
    socket.off('free', onFree).off('timeout', onTimeout).off('close', forget).off('agentRemove', forget);
    agent.totalSocketCount--;
    agent.removeSocket(socket, options);
  };
  socket.on('free', onFree).on('timeout', onTimeout).on('close', forget).on('agentRemove', forget);
  agent.totalSocketCount++;
  add(agent.sockets, name, socket);
}

inherit(Agent, EventEmitter, {
  createConnection(options) {
    return require('net').createConnection(options);
  },

  getName({ host, port, localAddress, family, socketPath } = {}) {
    return [host || 'localhost', port || '', localAddress || '', ...[family, socketPath].filter(Boolean)].join(':');
  },

  addRequest(request, given) {
    const options = { ...given, ...this.options, path: given.socketPath };
    const name = this.getName(options);
    const usable = this.freeSockets[name]?.filter((socket) => socket.writable);
    const socket = usable?.at(this.scheduling === 'fifo' ? 0 : -1);
    request[kOptions] = options;
    if (socket) {
      add(this.sockets, name, remove(this.freeSockets, name, socket));
      this.reuseSocket(socket, request);
      assign(this, request, socket);
    } else if (hasRoom(this, name)) {
      connect(this, request);
    } else {
      add(this.requests, name, request);
    }
  },

  createSocket(_request, options, callback) {
    let settled = false;
    const settle = (error, socket) => {
      if (settled) return;
      settled = true;
      if (!error) track(this, socket, options);
      callback(error, socket);
    };
    const socket = this.createConnection(
      this.keepAlive ? { ...options, keepAliveInitialDelay: this.keepAliveMsecs } : options,
      settle,
    );
    if (socket) settle(null, socket);
  },

  removeSocket(socket, options) {
    for (const lists of [this.sockets, this.freeSockets]) remove(lists, this.getName(options), socket);
    const name = Object.keys(this.requests).find((each) => hasRoom(this, each));
    if (name) connect(this, remove(this.requests, name, this.requests[name][0]));
  },

  keepSocketAlive(socket) {
    socket.unref?.();
    let timeout = this.options.timeout || 0;
    const [, seconds] = /^timeout=(\d+)/.exec(socket._httpMessage?.res?.headers['keep-alive']) ?? [];
    if (seconds) {
      const serverTimeout = seconds * 1000 - this.agentKeepAliveTimeoutBuffer;
      if (serverTimeout <= 0) return false;
      timeout = Math.min(timeout, serverTimeout);
    }
    socket.setTimeout?.(timeout);
    return true;
  },

  reuseSocket(socket, request) {
    socket.off('error', ignoreError).ref?.();
    request.reusedSocket = true;
  },

  destroy() {
    for (const socket of [this.freeSockets, this.sockets].flatMap(Object.values).flat()) socket.destroy();
  },
});

const GLOBAL_OPTIONS = { keepAlive: true, scheduling: 'lifo', timeout: 5000 };

module.exports = { Agent, GLOBAL_OPTIONS, globalAgent: new Agent(GLOBAL_OPTIONS) };
