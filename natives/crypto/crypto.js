const { defineLazy, refuse } = require('internal/classes');

const homes = {
  './hashes': 'Hash Hmac createHash createHmac getHashes hash',
  './random': 'getRandomValues randomBytes randomFill randomFillSync randomInt randomUUID randomUUIDv7 timingSafeEqual',
  './derive': 'hkdf hkdfSync pbkdf2 pbkdf2Sync scrypt scryptSync',
  './ciphers': 'Cipheriv Decipheriv createCipheriv createDecipheriv',
  './cipher_list': 'getCipherInfo getCiphers',
  './keys': 'KeyObject createSecretKey generateKey generateKeySync',
};
for (const [home, names] of Object.entries(homes)) defineLazy(exports, names.split(' '), (name) => require(home)[name]);
defineLazy(exports, ['webcrypto'], () => require('./webcrypto').crypto);
defineLazy(exports, ['subtle'], () => require('./webcrypto').crypto.subtle);

defineLazy(exports, ['pseudoRandomBytes', 'prng', 'rng'], () => exports.randomBytes);

exports.fips = 0;
exports.getCurves = () => [];
exports.getFips = () => 0;
exports.constants = Object.freeze({
  __proto__: null,
  RSA_PKCS1_PADDING: 1,
  RSA_NO_PADDING: 3,
  RSA_PKCS1_OAEP_PADDING: 4,
  RSA_PKCS1_PSS_PADDING: 6,
  RSA_PSS_SALTLEN_DIGEST: -1,
  RSA_PSS_SALTLEN_MAX_SIGN: -2,
  RSA_PSS_SALTLEN_AUTO: -2,
});

refuse(
  exports,
  'crypto',
  'it has hashes, HMAC, random values, PBKDF2, scrypt, HKDF and AES',
  `argon2 argon2Sync checkPrime checkPrimeSync createDiffieHellman createDiffieHellmanGroup createECDH createPrivateKey
  createPublicKey createSign createVerify decapsulate diffieHellman encapsulate generateKeyPair generateKeyPairSync
  generatePrime generatePrimeSync getDiffieHellman privateDecrypt privateEncrypt publicDecrypt publicEncrypt
  secureHeapUsed setEngine setFips sign verify Certificate DiffieHellman DiffieHellmanGroup ECDH Sign Verify X509Certificate`,
);
