// Generators, destructuring, spread and rest arguments.
function* range(from, to) {
  for (let n = from; n < to; n++) yield n;
}
function* pairs(items) {
  let previous = 0;
  for (const item of items) {
    yield [previous, item];
    previous = item;
  }
}
const add = (...numbers) => numbers.reduce((sum, n) => sum + n, 0);

let state = { count: 0, sum: 0 };
for (const [a, b] of pairs(range(0, 30000))) {
  const { count, sum } = state;
  state = { ...state, count: count + 1, sum: add(...[a, b], sum) % 1000003 };
}
console.log(state.count, state.sum);
