let left = Number(process.env.SIZE);
for (let i = 0; i < left; i++) clearTimeout(setTimeout(console.log, 1000 + (i % 50)));
setImmediate(function next() {
  if (left-- > 0) process.nextTick(setImmediate, next);
  else console.log('done');
});
