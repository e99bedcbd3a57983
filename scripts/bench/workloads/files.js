const fs = require('node:fs');

const text = 'x'.repeat(1024);
let read = 0;
fs.mkdirSync('out', { recursive: true });
for (let i = 0; i < Number(process.env.SIZE); i++) {
  fs.writeFileSync(`out/${i}.txt`, text);
  read += fs.readFileSync(`out/${i}.txt`, 'utf8').length;
}
console.log(read);
