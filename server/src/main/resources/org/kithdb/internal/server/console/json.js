// JSON in which whole numbers that a double would round are BigInts, and 1.0 does not become 1.

/** @param {string} text */
export function parse(text) {
  return JSON.parse(text, (_, value, {source}) => {
    if (!Number.isInteger(value)) return value;
    if (!/^-?\d+$/.test(source)) return JSON.rawJSON(source);
    return Number.isSafeInteger(value) ? value : BigInt(source);
  });
}

/** @param {unknown} value */
export function stringify(value) {
  return JSON.stringify(value, (_, part) => (typeof part === 'bigint' ? JSON.rawJSON(String(part)) : part));
}

/** @param {number | RawNumber} value */
export const toNumber = value => (typeof value === 'number' ? value : Number(value.rawJSON));
