// Strings as keys: splitting, a Map, a Set and an object used as a table.
let seed = 7;
function word() {
  let text = '';
  for (let length = 0; length < 3; length++) {
    seed = (seed * 48271) % 2147483647;
    text += String.fromCharCode(97 + (seed % 14));
  }
  return text;
}
const words = Array.from({ length: 50000 }, word).join(' ').split(' ');

const counts = new Map();
const byEnding = {};
for (const each of words) {
  counts.set(each, (counts.get(each) ?? 0) + 1);
  const ending = each.slice(1);
  byEnding[ending] = (byEnding[ending] || 0) + 1;
}
const [commonest] = [...counts].sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1));
console.log(new Set(words).size, Object.keys(byEnding).length, commonest.join());
