// What this thread was given by its parent.

const forMainThread = { parentPort: null, workerData: null, threadName: '', resourceLimits: {} };
const setup = require('./threads').setup() ?? forMainThread;
const { environmentData = new Map() } = setup;

function getEnvironmentData(key) {
  return environmentData.get(key);
}

function setEnvironmentData(key, value) {
  if (value === undefined) environmentData.delete(key);
  else environmentData.set(key, value);
}

module.exports = { ...setup, environmentData, getEnvironmentData, setEnvironmentData };
