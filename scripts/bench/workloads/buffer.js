const size = Number(process.env.SIZE);
const parts = [];
for (let i = 0; i < size; i++) {
  const part = Buffer.from(`récord ${i};    `);
  part.writeUInt32LE(i, part.length - 4);
  parts.push(part);
}
const whole = Buffer.concat(parts);
console.log(Buffer.from(whole.toString('base64'), 'base64').equals(whole), whole.toString('hex').length);
