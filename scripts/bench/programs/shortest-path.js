// A breadth-first search with a queue, in the style of older libraries: prototypes, call and for-in.
function assign(target, ...sources) {
  for (let i = 0; i < sources.length; i++) {
    for (const key in sources[i]) target[key] = sources[i][key];
  }
  return target;
}
function Maze(size) {
  this.size = size;
}
Maze.prototype.isOpen = function (x, y) {
  return x >= 0 && y >= 0 && x < this.size && y < this.size && (x * 7 + y * 13) % 11 !== 5;
};
Maze.prototype.walk = function (visit) {
  const seen = { 0: true };
  const queue = [{ x: 0, y: 0, steps: 0 }];
  const moves = [{ x: 1 }, { x: -1 }, { y: 1 }, { y: -1 }];
  while (queue.length > 0) {
    const place = queue.shift();
    visit.call(this, place);
    moves.forEach(function (move) {
      const next = assign({}, place, { x: place.x + (move.x || 0), y: place.y + (move.y || 0) });
      const key = next.x * this.size + next.y;
      if (!this.isOpen(next.x, next.y) || seen[key]) return;
      seen[key] = true;
      next.steps++;
      queue.push(next);
    }, this);
  }
};

let total = 0;
new Maze(110).walk((place) => {
  total += place.steps;
});
console.log(total);
