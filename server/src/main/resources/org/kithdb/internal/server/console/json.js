// JSON in which whole numbers that a double would round are BigInts, and 1.0 does not become 1.

export function parse(text) {
  return JSON.parse(text, (_, value, context) => {
    if (!Number.isInteger(value)) return value;
    if (!/^-?\d+$/.test(context.source)) return JSON.rawJSON(context.source);
    return Number.isSafeInteger(value) ? value : BigInt(context.source);
  });
}

export function stringify(value) {
  return JSON.stringify(value, (_, part) => (typeof part === 'bigint' ? JSON.rawJSON(part) : part));
}

/** A value as people read it: a string as it is, and the rest as JSON. */
export const display = value => (typeof value === 'string' ? value : stringify(value ?? null));
