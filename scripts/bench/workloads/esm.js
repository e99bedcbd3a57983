async function main(count) {
  let total = 0;
  for (let i = 0; i < count; i++) total += (await import(`./lib/m${i}.mjs`)).value(i);
  console.log(total);
}
main(Number(process.env.SIZE));
