const { Blob, Buffer, File } = require('buffer');
const { inspectAs, kInspect } = require('internal/events/interface');
const { defineIterable } = require('./pairs');

const entriesOf = new WeakMap();

function toEntry(name, value, filename) {
  if (!(value instanceof Blob)) return [`${name}`.toWellFormed(), `${value}`.toWellFormed()];
  const isReady = value instanceof File && filename === undefined;
  const { type, lastModified } = value;
  return [`${name}`.toWellFormed(), isReady ? value : new File([value], filename ?? 'blob', { type, lastModified })];
}

class FormData {
  constructor(form = undefined) {
    if (form !== undefined)
      throw new TypeError('FormData constructor: Argument 1 could not be converted to: undefined.');
    entriesOf.set(this, []);
  }

  append(name, value, filename = undefined) {
    entriesOf.get(this).push(toEntry(name, value, filename));
  }

  delete(name) {
    const kept = entriesOf.get(this).filter(([key]) => key !== `${name}`);
    entriesOf.set(this, kept);
  }

  get(name) {
    return this.getAll(name)[0] ?? null;
  }

  getAll(name) {
    return entriesOf.get(this).flatMap(([key, value]) => (key === `${name}` ? [value] : []));
  }

  has(name) {
    return this.getAll(name).length > 0;
  }

  set(name, value, filename = undefined) {
    const first = entriesOf.get(this).findIndex(([key]) => key === `${name}`);
    this.delete(name);
    entriesOf.get(this).splice(first < 0 ? Infinity : first, 0, toEntry(name, value, filename));
  }

  [kInspect](depth, options) {
    const fields = [...this.keys()].map((name) => [name, this.getAll(name)]);
    return inspectAs(
      'FormData',
      Object.fromEntries(fields.map(([name, all]) => [name, all.length > 1 ? all : all[0]])),
      depth,
      options,
    );
  }
}

defineIterable(FormData, (form) => entriesOf.get(form).map((entry) => [...entry]));

const withCrlf = (text) => text.replace(/\r?\n|\r/g, '\r\n');
const quote = (text) => `"${text.replace(/["\r\n]/g, encodeURIComponent)}"`;

/** Returns a form as a Blob of multipart/form-data: RFC 7578. */
function encodeMultipart(form) {
  const boundary = `----formdata-undici-0${String(Math.floor(Math.random() * 1e11)).padStart(11, '0')}`;
  const parts = [...form].flatMap(([name, value]) => {
    const opening = `--${boundary}\r\nContent-Disposition: form-data; name=${quote(withCrlf(name))}`;
    if (typeof value === 'string') return `${opening}\r\n\r\n${withCrlf(value)}\r\n`;
    const filename = value.name ? `; filename=${quote(value.name)}` : '';
    return [
      `${opening}${filename}\r\nContent-Type: ${value.type || 'application/octet-stream'}\r\n\r\n`,
      value,
      '\r\n',
    ];
  });
  return new Blob([...parts, `--${boundary}--\r\n`], { type: `multipart/form-data; boundary=${boundary}` });
}

function parameterOf(header, name) {
  const [, quoted, bare] = new RegExp(`;\\s*${name}=(?:"([^"]*)"|([^;\\s]*))`, 'i').exec(header) ?? [];
  return (quoted ?? bare)?.replace(/%(22|0D|0A)/gi, decodeURIComponent);
}

function decodeMultipart(bytes, contentType) {
  const form = new FormData();
  const [, ...parts] = `\r\n${bytes.toString('latin1')}`.split(`\r\n--${parameterOf(contentType, 'boundary')}`);
  if (!parts.pop()?.startsWith('--')) throw new TypeError('Failed to parse body as FormData.');
  for (const part of parts) {
    const headEnd = part.indexOf('\r\n\r\n');
    const head = Buffer.from(part.slice(0, headEnd), 'latin1').toString();
    const content = Buffer.from(part.slice(headEnd + 4), 'latin1');
    const [name, filename] = [parameterOf(head, 'name'), parameterOf(head, 'filename')];
    if (headEnd < 0 || name === undefined) throw new TypeError('Failed to parse body as FormData.');
    const type = /^content-type:\s*(.*)/im.exec(head)?.[1] ?? 'text/plain';
    form.append(name, filename === undefined ? content.toString() : new File([content], filename, { type }));
  }
  return form;
}

function decodeForm(bytes, contentType) {
  if (/^multipart\/form-data/i.test(contentType)) return decodeMultipart(bytes, contentType);
  if (!/^application\/x-www-form-urlencoded/i.test(contentType)) {
    throw new TypeError('Content-Type was not one of "multipart/form-data" or "application/x-www-form-urlencoded".');
  }
  const form = new FormData();
  for (const [name, value] of new URLSearchParams(bytes.toString())) form.append(name, value);
  return form;
}

module.exports = { FormData, decodeForm, encodeMultipart };
