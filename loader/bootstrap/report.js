// process.report. It has the sections that do not describe V8, libuv or a machine.

const { unsupported } = require('internal/errors');
const { validateObject, validateString } = require('internal/validators');

let written = 0;

function getReport(error = new Error('JavaScript Callstack')) {
  validateObject(error, 'err');
  const os = require('os');
  const [message, ...stack] = String(error.stack).split('\n');
  const { heapTotal, heapUsed, rss } = process.memoryUsage();
  return {
    header: {
      reportVersion: 5,
      event: 'JavaScript API',
      trigger: 'GetReport',
      filename: null,
      dumpEventTime: new Date().toISOString(),
      processId: process.pid,
      threadId: require('worker_threads').threadId,
      cwd: process.cwd(),
      commandLine: [process.argv0, ...process.execArgv, ...process.argv.slice(1)],
      nodejsVersion: process.version,
      arch: process.arch,
      platform: process.platform,
      componentVersions: { ...process.versions },
      release: { ...process.release },
      osName: os.type(),
      osRelease: os.release(),
      host: os.hostname(),
    },
    javascriptStack: { message, stack: stack.map((line) => line.trim()) },
    javascriptHeap: { totalMemory: heapTotal, usedMemory: heapUsed },
    resourceUsage: { rss, userCpuSeconds: process.cpuUsage().user / 1e6 },
    libuv: [],
    ...(!report.excludeEnv && { environmentVariables: { ...process.env } }),
    sharedObjects: [],
  };
}

function writeReport(file, error) {
  if (typeof file === 'object' && file !== null) return writeReport(undefined, file);
  if (file !== undefined) validateString(file, 'file');
  const content = getReport(error);
  const { dumpEventTime, threadId } = content.header;
  const time = dumpEventTime.slice(0, 19).replace(/[-:]/g, '').replace('T', '.');
  const filename =
    file || report.filename || `report.${time}.${process.pid}.${threadId}.${`${++written}`.padStart(3, 0)}.json`;
  Object.assign(content.header, { trigger: 'API', filename });
  const text = `${JSON.stringify(content, null, report.compact ? 0 : 2)}\n`;
  if (filename === 'stdout' || filename === 'stderr') {
    process[filename].write(text);
  } else {
    require('fs').writeFileSync(require('path').resolve(report.directory, filename), text);
    process.stderr.write(`\nWriting Node.js report to file: ${filename}\nNode.js report completed\n`);
  }
  return filename;
}

const report = {
  writeReport,
  getReport,
  directory: '',
  filename: '',
  compact: false,
  excludeNetwork: false,
  signal: 'SIGUSR2',
  excludeEnv: false,
};

for (const name of ['reportOnFatalError', 'reportOnSignal', 'reportOnUncaughtException']) {
  Object.defineProperty(report, name, {
    enumerable: true,
    get: () => false,
    set(wanted) {
      if (wanted) throw unsupported(`process.report.${name}`, 'call writeReport() from a listener');
    },
  });
}

exports.report = report;
