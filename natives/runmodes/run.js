// What `node --run` runs: a script of the nearest package.json.

const { spawn } = require('child_process');
const fs = require('fs');
const path = require('path');
const { optionValues } = require('internal/process');

function fail(message) {
  process.stderr.write(`${message}\n`);
  process.exit(1);
}

function readScripts(file) {
  try {
    return JSON.parse(fs.readFileSync(file, 'utf8').replace(/^\ufeff/, '')).scripts;
  } catch {
    return fail(`Can't parse ${file}`);
  }
}

const folders = [process.cwd()];
while (folders.at(-1) !== '/') folders.push(path.dirname(folders.at(-1)));
const existing = (name) => folders.map((folder) => path.join(folder, name)).filter((file) => fs.existsSync(file));

const name = optionValues('run').at(-1);
const manifest = existing('package.json')[0] ?? fail(`Can't find package.json for directory ${process.cwd()}`);
const scripts = readScripts(manifest) ?? fail(`Can't find "scripts" field in ${manifest}`);
if (!Object.hasOwn(scripts, name)) {
  const listed = Object.entries(scripts).map(([other, script]) => `\n  ${other}: ${script}`);
  fail(`Missing script: "${name}" for ${manifest}\n\nAvailable scripts are:${listed.join('')}`);
}
if (typeof scripts[name] !== 'string') fail(`Script "${name}" is unexpectedly not a string for ${manifest}\n`);

const quoted = process.argv.slice(1).map((word) => `'${word.replaceAll("'", "'\\''")}'`);
const PATH = [...existing('node_modules/.bin'), process.env.PATH].join(':');
spawn([scripts[name], ...quoted].join(' '), {
  shell: true,
  stdio: 'inherit',
  cwd: path.dirname(manifest),
  env: { ...process.env, PATH, NODE_RUN_SCRIPT_NAME: name, NODE_RUN_PACKAGE_JSON_PATH: manifest },
}).on('exit', (code) => process.exit(code === 0 ? 0 : 1));
