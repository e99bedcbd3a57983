const text = 'größe = 12 + naïve; mail me@example.test on 2024-02-29\n'.repeat(Number(process.env.SIZE));
const dates = text.replace(/(\d{4})-(\d\d)-(\d\d)/g, '$3.$2.$1');
console.log(dates.length, text.match(/\w+@\w+\.\w+/g).length, text.split(/\s+/).length);
