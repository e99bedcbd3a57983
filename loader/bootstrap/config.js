// Programs read these to learn which features exist, so each says what this runtime behaves as or has.

exports.versions = (node) => ({
  node,
  cldr: '48.0',
  icu: '78.3',
  modules: '137',
  napi: '10',
  openssl: '3.6.5',
  unicode: '17.0',
  uv: '1.52.1',
  v8: '13.6.233.17-node.49',
  zlib: '1.3.2',
});

exports.release = (version) => ({
  name: 'node',
  lts: 'Krypton',
  sourceUrl: `https://nodejs.org/download/release/v${version}/node-v${version}.tar.gz`,
  headersUrl: `https://nodejs.org/download/release/v${version}/node-v${version}-headers.tar.gz`,
});

exports.features = () => ({
  inspector: false,
  debug: false,
  uv: true,
  ipv6: true,
  tls_alpn: false,
  tls_sni: false,
  tls_ocsp: false,
  tls: false,
  openssl_is_boringssl: false,
  cached_builtins: true,
  require_module: true,
  quic: false,
  typescript: 'strip',
});

exports.config = () =>
  Object.freeze({
    target_defaults: Object.freeze({ default_configuration: 'Release' }),
    variables: Object.freeze({
      asan: 0,
      host_arch: 'x64',
      napi_build_version: '10',
      node_module_version: 137,
      node_shared: false,
      node_use_amaro: true,
      target_arch: 'x64',
      v8_enable_i18n_support: 1,
      v8_enable_inspector: 0,
    }),
  });
