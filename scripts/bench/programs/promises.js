// Awaits, promise chains and Promise.all.
async function double(n) {
  return (await n) * 2;
}
async function main() {
  let sum = 0;
  for (let batch = 0; batch < 200; batch++) {
    const jobs = [];
    for (let n = 0; n < 100; n++) jobs.push(double(n).then((value) => value + batch));
    for (const value of await Promise.all(jobs)) sum += value;
  }
  return sum;
}
main().then((sum) => console.log(sum));
