// A JSON round trip of 20,000 objects.
const orders = Array.from({ length: 20000 }, (_, id) => ({
  id,
  customer: `customer "${id % 700}"`,
  total: (id % 977) / 4,
  paid: id % 2 === 0,
  lines: [id % 7, id % 11, null],
}));
const text = JSON.stringify(orders);
const copy = JSON.parse(text);
console.log(
  text.length,
  copy.reduce((sum, order) => sum + order.total + order.lines[1], 0),
);
