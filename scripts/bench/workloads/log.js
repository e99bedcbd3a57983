const lines = Number(process.env.SIZE);
for (let i = 0; i < lines; i++) console.log('line', i);
