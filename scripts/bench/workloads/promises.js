async function main(size) {
  let total = 0;
  for (let i = 0; i < size; i++) total += await Promise.resolve(i).then((n) => n % 7);
  console.log(total, (await Promise.all(Array.from({ length: size }, async (_, i) => i))).length);
}
main(Number(process.env.SIZE));
