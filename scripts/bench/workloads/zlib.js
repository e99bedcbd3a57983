const { gunzipSync, gzipSync } = require('node:zlib');

const text = Array.from({ length: Number(process.env.SIZE) }, (_, i) => `row ${i * 7919}`).join('\n');
console.log(gunzipSync(gzipSync(text)).length);
