// Floating-point arithmetic on the fields of class instances.
class Body {
  constructor(index) {
    this.x = index * 3 - 7;
    this.y = (index * index) % 5;
    this.vx = 0;
    this.vy = index / 10;
    this.mass = 1 + index / 2;
  }

  pull(other, dt) {
    const dx = other.x - this.x;
    const dy = other.y - this.y;
    const squared = dx * dx + dy * dy + 0.5;
    const strength = (dt * other.mass) / (squared * Math.sqrt(squared));
    this.vx += dx * strength;
    this.vy += dy * strength;
  }

  move(dt) {
    this.x += this.vx * dt;
    this.y += this.vy * dt;
  }
}

const bodies = [0, 1, 2, 3, 4, 5].map((index) => new Body(index));
for (let step = 0; step < 5000; step++) {
  for (const body of bodies) {
    for (const other of bodies) {
      if (other !== body) body.pull(other, 0.01);
    }
  }
  for (const body of bodies) body.move(0.01);
}
console.log(bodies[0].x.toFixed(6));
