// Regular expressions and string building over lines of a log.
const lines = [];
for (let i = 0; i < 6000; i++) {
  const level = ['INFO', 'WARN', 'ERROR'][i % 3];
  lines.push(`2024-03-${String((i % 28) + 1).padStart(2, '0')} ${level} user_${i % 97} took ${(i * 7) % 500}ms`);
}
let report = '';
let total = 0;
for (const line of lines) {
  const { level, time } = /^\S+ (?<level>[A-Z]+) \w+ took (?<time>\d+)ms$/.exec(line).groups;
  total += Number(time);
  if (level !== 'INFO') report += `${line.replace(/_(\d+)/g, (_, id) => `#${id}`).toLowerCase()}\n`;
}
console.log(total, report.length, report.split(/\s+/).length);
