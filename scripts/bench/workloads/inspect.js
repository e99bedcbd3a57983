const { inspect } = require('node:util');

const rows = Array.from({ length: Number(process.env.SIZE) }, (_, id) => ({ id, tags: new Set(['a']), at: [id, 1.5] }));
console.log(inspect(rows, { maxArrayLength: null }).length);
