const { inspectSafely } = require('./failure');

const escapeContent = (text) => `${text}`.replace(/&(?!#\d{1,7};)/g, '&amp;').replaceAll('<', '&lt;');
const escapeAttribute = (text) => escapeContent(`${text}`.replaceAll('\n', '&#10;').replaceAll('"', '&quot;'));

/** A node is text, { comment } or { tag, attributes, children }. */
function toXml(node, depth) {
  if (typeof node === 'string') return `${escapeContent(node)}\n`;
  const indent = '\t'.repeat(depth);
  if ('comment' in node) return `${indent}<!-- ${`${node.comment}`.replaceAll('--', '&#45;&#45;')} -->\n`;
  const { tag, attributes, children = [] } = node;
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined);
  const opening = `${indent}<${tag}${given.map(([name, value]) => ` ${name}="${escapeAttribute(value)}"`).join('')}`;
  if (children.length === 0) return `${opening}/>\n`;
  return `${opening}>\n${children.map((child) => toXml(child, depth + 1)).join('')}${indent}</${tag}>\n`;
}

function suiteNode(attributes, children) {
  const tests = children.filter((child) => child.tag);
  const count = (tag, total) =>
    tests.filter((test) => test.attributes[total] || test.children.some((child) => child.tag === tag)).length;
  const totals = { tests: tests.length, failures: count('failure', 'failures'), skipped: count('skipped', 'skipped') };
  const { hostname } = require('os');
  return {
    tag: 'testsuite',
    attributes: { ...attributes, disabled: 0, errors: 0, ...totals, hostname: hostname() },
    children,
  };
}

function caseNode(attributes, { file, skip, todo, details: { error } }) {
  const children = [];
  if (skip) children.push({ tag: 'skipped', attributes: { type: 'skipped', message: skip } });
  if (todo) children.push({ tag: 'skipped', attributes: { type: 'todo', message: todo } });
  if (error) {
    const text = inspectSafely(error, { breakLength: Number.POSITIVE_INFINITY });
    children.push({
      tag: 'failure',
      attributes: { type: error.failureType || error.code, message: error.message.trim() },
      children: [text],
    });
  }
  return { tag: 'testcase', attributes: { ...attributes, classname: 'test', file, failure: error?.message }, children };
}

module.exports = async function* junit(events) {
  yield '<?xml version="1.0" encoding="utf-8"?>\n';
  // The nodes so far at each depth, which the next outcome one level up takes as its children.
  const levels = [[]];
  const level = (nesting) => (levels[nesting] ??= []);
  for await (const { type, data } of events) {
    if (type === 'test:diagnostic') level(data.nesting).push({ comment: data.message });
    if (type !== 'test:pass' && type !== 'test:fail') continue;
    const children = level(data.nesting + 1).splice(0);
    const attributes = { name: data.name, time: (data.details.duration_ms / 1000).toFixed(6) };
    level(data.nesting).push(children.length > 0 ? suiteNode(attributes, children) : caseNode(attributes, data));
  }
  yield `<testsuites>\n${levels[0].map((node) => toXml(node, 1)).join('')}</testsuites>\n`;
};
