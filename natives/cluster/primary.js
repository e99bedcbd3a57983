const { Worker, cluster, obey, tell } = require('./common');

let lastId = 0;

function setupPrimary(options) {
  const defaults = { args: process.argv.slice(2), exec: process.argv[1], execArgv: process.execArgv, silent: false };
  const settings = { ...defaults, ...cluster.settings, ...options };
  cluster.settings = settings;
  process.nextTick(() => cluster.emit('setup', settings));
}

/** Emits an event on the worker, and then with the worker on the cluster. */
function announce(worker, event, ...args) {
  worker.emit(event, ...args);
  cluster.emit(event, worker, ...args);
}

function follow(worker) {
  const ending =
    (event, state) =>
    (...args) => {
      if (worker.isDead() && !worker.isConnected()) delete cluster.workers[worker.id];
      worker.exitedAfterDisconnect = Boolean(worker.exitedAfterDisconnect);
      worker.state = state;
      announce(worker, event, ...args);
    };
  worker.process.once('exit', ending('exit', 'dead')).once('disconnect', ending('disconnect', 'disconnected'));
  worker.on('message', (...args) => cluster.emit('message', worker, ...args));
  obey(worker.process, {
    online() {
      worker.state = 'online';
      announce(worker, 'online');
    },
    listening({ addressType, address, port }) {
      worker.state = 'listening';
      announce(worker, 'listening', { addressType, address, port, fd: undefined });
    },
    leaving() {
      worker.exitedAfterDisconnect = true;
    },
  });
}

function fork(env) {
  cluster.setupPrimary();
  const id = ++lastId;
  const { exec, args, ...options } = cluster.settings;
  options.env = { ...process.env, ...env, NODE_UNIQUE_ID: String(id) };
  const worker = new Worker({ id, process: require('child_process').fork(exec, args, options) });
  follow(worker);
  cluster.workers[id] = worker;
  process.nextTick(() => cluster.emit('fork', worker));
  return worker;
}

function disconnect(callback) {
  const connected = Object.values(cluster.workers).filter((worker) => worker.isConnected());
  let remaining = connected.length;
  const finish = () => typeof callback === 'function' && callback();
  if (remaining === 0) process.nextTick(finish);
  for (const worker of connected) worker.disconnect().once('disconnect', () => --remaining === 0 && finish());
}

Object.assign(Worker.prototype, {
  disconnect() {
    this.exitedAfterDisconnect = true;
    tell(this.process, 'disconnect');
    delete cluster.workers[this.id];
    return this;
  },

  destroy(signal) {
    this.process.kill(signal || 'SIGTERM');
  },
});

Object.assign(cluster, {
  workers: {},
  settings: {},
  SCHED_NONE: 1,
  SCHED_RR: 2,
  schedulingPolicy: process.env.NODE_CLUSTER_SCHED_POLICY === 'none' ? 1 : 2,
  setupPrimary,
  setupMaster: setupPrimary,
  fork,
  disconnect,
});
