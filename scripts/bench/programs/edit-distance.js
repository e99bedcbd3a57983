// Dynamic programming over nested arrays and the characters of strings.
function distance(from, to) {
  const costs = [];
  for (let i = 0; i <= from.length; i++) {
    costs.push(new Array(to.length + 1).fill(0));
    costs[i][0] = i;
  }
  for (let j = 0; j <= to.length; j++) costs[0][j] = j;
  for (let i = 1; i <= from.length; i++) {
    for (let j = 1; j <= to.length; j++) {
      const swap = from[i - 1] === to[j - 1] ? 0 : 1;
      costs[i][j] = Math.min(costs[i - 1][j] + 1, costs[i][j - 1] + 1, costs[i - 1][j - 1] + swap);
    }
  }
  return costs[from.length][to.length];
}
console.log(distance('the quick brown fox '.repeat(22), 'a quiet crown of rocks '.repeat(20)));
