const { validateObject } = require('internal/validators');

const base64Digits = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
const continuationBit = 32;

/** Reads the variable-length numbers of one segment of "mappings". */
function decodeSegment(segment) {
  const numbers = [];
  let value = 0;
  let scale = 1;
  for (const char of segment) {
    const digit = base64Digits.indexOf(char);
    value += (digit % continuationBit) * scale;
    scale *= continuationBit;
    if (digit >= continuationBit) continue;
    const magnitude = Math.floor(value / 2);
    numbers.push(value % 2 ? -(magnitude || 2 ** 31) : magnitude);
    value = 0;
    scale = 1;
  }
  return numbers;
}

function addEntries(entries, { mappings, sources, names }, offset) {
  // Each number is a difference from the one before it. The column starts afresh on every line.
  const position = [offset.column, 0, 0, 0, 0];
  for (const [index, line] of mappings.split(';').entries()) {
    for (const segment of line.split(',').filter(Boolean)) {
      const differences = decodeSegment(segment);
      for (const [field, difference] of differences.entries()) position[field] += difference;
      const [generatedColumn, source, originalLine, originalColumn, name] = position.slice(0, differences.length);
      const generatedLine = offset.line + index;
      entries.push({
        generatedLine,
        generatedColumn,
        originalSource: sources[source],
        originalLine,
        originalColumn,
        name: names?.[name],
      });
    }
    position[0] = 0;
  }
}

function copyPayload(payload) {
  return Object.fromEntries(
    Object.entries(payload).map(([key, value]) => [key, Array.isArray(value) ? [...value] : value]),
  );
}

const compareToEntry = (line, column, entry) => line - entry.generatedLine || column - entry.generatedColumn;

class SourceMap {
  #payload;
  #lineLengths;
  #entries = [];

  constructor(payload, { lineLengths } = {}) {
    validateObject(payload, 'payload');
    this.#payload = copyPayload(payload);
    if (Array.isArray(lineLengths) && lineLengths.length > 0) this.#lineLengths = [...lineLengths];
    for (const { map, offset } of payload.sections ?? [{ map: payload, offset: { line: 0, column: 0 } }]) {
      addEntries(this.#entries, map, offset);
    }
    this.#entries.sort((a, b) => compareToEntry(a.generatedLine, a.generatedColumn, b));
  }

  get payload() {
    return copyPayload(this.#payload);
  }

  get lineLengths() {
    return this.#lineLengths?.slice();
  }

  /** Counts from 0, and gives the last entry that starts at or before the position. */
  findEntry(line, column) {
    let low = 0;
    let high = this.#entries.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (compareToEntry(line, column, this.#entries[middle]) < 0) high = middle;
      else low = middle + 1;
    }
    return { ...this.#entries[low - 1] };
  }

  /** Counts from 1. */
  findOrigin(line, column) {
    const entry = this.findEntry(line - 1, column - 1);
    if (entry.originalSource === undefined) return {};
    return {
      name: entry.name,
      fileName: entry.originalSource,
      lineNumber: entry.originalLine + line - entry.generatedLine,
      columnNumber: entry.originalColumn + column - entry.generatedColumn,
    };
  }
}

exports.SourceMap = SourceMap;
