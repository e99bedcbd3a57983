const { invalidArgType } = require('internal/errors');
const { parse } = require('internal/url/native');
const { isBlob } = require('./blob');

// By the path of their URL.
const blobs = new Map();

function create(blob) {
  if (!isBlob(blob)) throw invalidArgType('obj', 'Blob', blob);
  const path = `nodedata:${require('crypto').randomUUID()}`;
  blobs.set(path, blob);
  return `blob:${path}`;
}

function resolve(url) {
  const blob = blobs.get(parse(url)?.pathname);
  return blob?.slice(0, blob.size, blob.type);
}

function revoke(url) {
  blobs.delete(parse(url)?.pathname);
}

module.exports = { create, resolve, revoke };
