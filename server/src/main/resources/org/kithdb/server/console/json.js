// JSON in which whole numbers that a double would round are BigInts.

export function parse(text) {
  return JSON.parse(text, (_, value, context) =>
    typeof value === 'number' && !Number.isSafeInteger(value) && /^-?\d+$/.test(context.source)
      ? BigInt(context.source)
      : value);
}

export function stringify(value) {
  return JSON.stringify(value, (_, part) => (typeof part === 'bigint' ? JSON.rawJSON(part) : part));
}

/** A value as people read it: a string as it is, and the rest as JSON. */
export const display = value => (typeof value === 'string' ? value : stringify(value ?? null));
