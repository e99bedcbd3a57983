let total = 0;
for (let i = 0; i < Number(process.env.SIZE); i++) total += require(`./lib/m${i}`).value(i);
console.log(total);
