// Builds, filters, maps and sorts many small objects.
const people = [];
for (let id = 0; id < 100000; id++) {
  people.push({ id, name: `person ${id}`, age: (id * 37) % 90, active: id % 3 !== 0 });
}
const adults = people
  .filter((person) => person.active && person.age >= 18)
  .map(({ id, name, age }) => ({ id, label: name.toUpperCase(), decade: Math.floor(age / 10) }));
const youngest = adults.slice(0, 10000).sort((a, b) => a.decade - b.decade || b.id - a.id);
console.log(
  adults.reduce((sum, adult) => sum + adult.decade + adult.label.length, 0),
  youngest[0].id,
);
