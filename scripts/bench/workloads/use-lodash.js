const orders = _.times(6000, (id) => ({ id, city: `c${id % 37}`, lines: [{ price: (id * 31) % 97 }] }));
const totals = _.mapValues(_.groupBy(_.cloneDeep(orders), 'city'), (group) => _.sumBy(group, 'lines[0].price'));
console.log(_.sortBy(_.toPairs(totals), 1)[0].join(), _.uniqBy(orders, 'city').length);
