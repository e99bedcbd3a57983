// The real timers, taken before any test can mock them.

const { clearTimeout, setTimeout } = require('timers');

module.exports = { MAX_DELAY: 2 ** 31 - 1, clearTimeout, now: process.hrtime.bigint, setTimeout };
