// What `node --watch` runs: the program in a child, again whenever a file that it loaded changes.

const { spawn } = require('child_process');
const { once } = require('events');
const fs = require('fs');
const path = require('path');
const { inspect, styleText } = require('util');
const { optionValues } = require('internal/process');

/** An editor may save in several steps. */
const settleTime = 200;
const patience = 500;

const given = process.argv.slice(1);
const command = inspect(given.join(' '));
const watchedPaths = optionValues('watch-path');
const flags = process.execArgv.filter((flag, i, all) => !flag.startsWith('--watch') && all[i - 1] !== '--watch-path');
const say = (color, text) => process.stdout.write(`${styleText(color, text)}\n`);

let child;
let settling;
let isRestarting = false;

/** The names that matter, by folder. Watching the folder survives a file being replaced. */
const watchedNames = new Map();

function watchFile(file) {
  const folder = path.dirname(file);
  if (!watchedNames.has(folder) && fs.existsSync(folder)) {
    watchedNames.set(folder, new Set());
    fs.watch(folder, (_, name) => watchedNames.get(folder).has(name) && changed());
  }
  watchedNames.get(folder)?.add(path.basename(file));
}

function start() {
  const reports = watchedPaths.length === 0;
  child = spawn(process.execPath, [...flags, ...given], {
    stdio: ['inherit', 'inherit', 'inherit', ...(reports ? ['ipc'] : [])],
    env: { ...process.env, WATCH_REPORT_DEPENDENCIES: '1' },
  });
  child.on('message', (message) => message?.['watch:require']?.forEach(watchFile));
  child.once('exit', (code) => {
    child = undefined;
    if (isRestarting) return;
    const [color, outcome] = code === 0 ? ['blue', 'Completed'] : ['red', 'Failed'];
    say(color, `${outcome} running ${command}. Waiting for file changes before restarting...`);
  });
}

async function stop(signal) {
  isRestarting = true;
  if (!child) return;
  child.kill(signal);
  await once(child, 'exit');
}

async function restart() {
  if (isRestarting) return;
  const clears = process.stdout.isTTY && optionValues('watch-preserve-output').at(-1) !== 'true';
  if (clears) process.stdout.write('\x1bc');
  say('green', `Restarting ${command}`);
  let isSlow = false;
  const waiting = setTimeout(() => {
    isSlow = true;
    say('blue', 'Waiting for graceful termination...');
  }, patience);
  await stop('SIGTERM');
  clearTimeout(waiting);
  if (isSlow) say('green', `Gracefully restarted ${command}`);
  isRestarting = false;
  start();
}

function changed() {
  clearTimeout(settling);
  settling = setTimeout(restart, settleTime);
}

for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => stop(signal).then(() => process.exit(0)));
for (const watched of watchedPaths) fs.watch(watched, { recursive: true }, changed);
if (watchedPaths.length === 0) {
  for (const file of [...given.slice(0, 1), ...optionValues('env-file')]) watchFile(path.resolve(file));
}
start();
