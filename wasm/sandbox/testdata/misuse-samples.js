// What misuse.js cannot make with wrong arguments: live objects, and functions whose first arguments are right.

const lazy = new Proxy({}, { get: (_, name) => require(`node:${name}`) });
const once = (emitter, name) => new Promise((resolve) => emitter.once(name, (...args) => resolve(args)));
const key = () => Buffer.alloc(16);

/** Each of a module's functions, with these arguments first. */
function given(module, ...first) {
  const functions = Object.keys(module).filter((name) => typeof module[name] === 'function');
  return Object.fromEntries(functions.map((name) => [name, module[name].bind(module, ...first)]));
}

async function listening(server) {
  await once(server.listen(0), 'listening');
  return server.address().port;
}

function scratch() {
  lazy.fs.writeFileSync('scratch', '// text');
  return 'scratch';
}

module.exports = {
  'a-path': () => given(lazy.fs, scratch()),
  'a-descriptor': () => given(lazy.fs, lazy.fs.openSync(scratch(), 'r+')),
  'a-file-handle': () => lazy.fs.promises.open(scratch(), 'r+'),
  'a-folder': () => [lazy.fs.opendirSync('.'), lazy.fs.watch('.'), lazy.fs.statSync('.', { bigint: true }), lazy.fs.statfsSync('.')],
  'a-buffer': () => [Buffer.alloc(16), new Uint8Array(new ArrayBuffer(8, { maxByteLength: 16 })), new DataView(new ArrayBuffer(16))],
  'a-hash': () => [(options) => lazy.crypto.createHash('sha1').copy(options), lazy.crypto.createHash('sha1'), lazy.crypto.createHmac('sha1', key()), lazy.crypto.createSecretKey(key())],
  'a-cipher': () => ['gcm', 'cbc', 'ctr'].flatMap((mode) =>
    ['createCipheriv', 'createDecipheriv'].map((create) => lazy.crypto[create](`aes-128-${mode}`, key(), key()))),
  'a-derivation': () => {
    const { pbkdf2Sync, hkdfSync, scryptSync, timingSafeEqual } = lazy.crypto;
    return [pbkdf2Sync.bind(0, 'a', 'b', 1, 1), hkdfSync.bind(0, 'sha1', 'a', 'b', 'c'), scryptSync.bind(0, 'a', 'b', 1, { N: 2 }), timingSafeEqual.bind(0, Buffer.alloc(2))];
  },
  'a-compression': () => [lazy.zlib.createDeflate(), lazy.zlib.createUnzip(), lazy.zlib.createBrotliDecompress(), lazy.zlib.createZstdCompress()],
  'a-url': () => [new URL('http://a/b?c'), lazy.url.parse('http://a/b'), given(lazy.url, new URL('file:///a'))],
  'a-decoder': () => [new TextDecoder(), new TextEncoder().encodeInto.bind(new TextEncoder(), 'é')],
  'a-block-list': () => {
    const list = new lazy.net.BlockList();
    list.addSubnet('10.0.0.0', 8), list.addRange('10.0.0.1', '10.0.0.2'), list.check('10.0.0.1');
    return list;
  },
  'a-socket': async () => {
    const socket = lazy.net.connect(await listening(lazy.net.createServer()));
    await once(socket, 'connect');
    return socket;
  },
  'a-request': async () => {
    const server = lazy.http.createServer();
    const request = lazy.http.get({ port: await listening(server) });
    return [...(await once(server, 'request')), request];
  },
  'a-child': () => lazy.child_process.fork('-e', ['process.on("message", () => {})'], { silent: true }),
  'a-worker': () => [new MessageChannel().port1, new lazy.worker_threads.Worker('setInterval(() => {}, 1e6)', { eval: true })],
  'a-script': () => [new lazy.vm.Script('1'), given(lazy.vm, '1', lazy.vm.createContext({})), given(lazy.vm, 'a')],
  'a-vm-module': async () => {
    const [text, made] = [new lazy.vm.SourceTextModule('import "a"'), new lazy.vm.SyntheticModule(['a'], () => {})];
    await text.link(() => made);
    return [(value) => made.setExport('a', value), text, made];
  },
  'a-hook': async () => {
    const defaults = [];
    const pass = (subject, context, next) => (defaults.push(next), next(subject, context));
    const hooks = lazy.module.registerHooks({ resolve: pass, load: pass });
    require(`./${scratch()}`), await import('node:os');
    hooks.deregister();
    return defaults.flatMap((next) => [next, next.bind(0, 'node:os')]);
  },
  'a-require': () => lazy.module.createRequire(__filename),
  'an-es-module': async () => [await import('data:text/javascript,export default import.meta')],
  'a-call-site': () => {
    Error.prepareStackTrace = (_, sites) => sites;
    const [site] = new Error().stack;
    Error.prepareStackTrace = undefined;
    return site;
  },
  'a-generator': () => [(function* () {})(), (async function* () {})(), 'a'.matchAll(/a/g), [1].values().map(String), new WeakRef({})],
  'a-locale': () => [Object(1), Object(1n), Object('a'), new Date(0), () => new Intl.Segmenter().segment('ab')],
  'an-inspection': () => new Promise((resolve) => lazy.util.inspect({ [lazy.util.inspect.custom]: (...args) => resolve(args) }, { colors: true })),
};
