const { createHash } = require('node:crypto');

const block = Buffer.alloc(1024, 'a');
let digest = '';
for (let i = 0; i < Number(process.env.SIZE); i++)
  digest = createHash('sha256').update(digest).update(block).digest('hex');
console.log(digest);
