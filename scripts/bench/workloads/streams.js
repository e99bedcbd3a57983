const { pipeline, Readable, Transform, Writable } = require('node:stream');

let left = Number(process.env.SIZE);
let total = 0;
const source = new Readable({ read: () => source.push(left-- > 0 ? `chunk ${left}` : null) });
const upper = new Transform({ transform: (chunk, _, done) => done(null, String(chunk).toUpperCase()) });
const sink = new Writable({
  write(chunk, _, done) {
    total += chunk.length;
    done();
  },
});
pipeline(source, upper, sink, () => console.log(total));
