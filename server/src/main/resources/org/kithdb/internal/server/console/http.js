import {parse} from './json.js';

/** A read's result can be of any size, and the page holds all of it. */
const MOST_MIB = 64;

/** Kept for this tab alone. It is no cookie, so no other site can make the browser send it. */
const TOKEN = 'kith.token';

/** What the server answered in place of a result. */
export class Refusal extends Error {
  /** @param {{code: string, message: string, line?: number, column?: number}} answer */
  constructor({code, message, line, column}) {
    super(message);
    this.code = code;
    this.place = line && column ? {line, column} : undefined;
  }
}

export const token = {
  get: () => sessionStorage.getItem(TOKEN),
  /** @param {string} value */
  set: value => sessionStorage.setItem(TOKEN, value),
  clear: () => sessionStorage.removeItem(TOKEN),
};

/**
 * Returns the server's answer, or throws a `Refusal`. Any other error means that none came.
 * @param {string} method
 * @param {string} path
 * @param {{body?: string, key?: string, signal?: AbortSignal}} options
 */
export async function send(method, path, {body, key, signal} = {}) {
  const headers = new Headers();
  if (body !== undefined) headers.set('Content-Type', 'application/json');
  if (key) headers.set('Idempotency-Key', key);
  if (token.get()) headers.set('Authorization', `Bearer ${token.get()}`);
  let response;
  let answer;
  try {
    // Without credentials the browser opens no login box of its own, and sends no password that it kept.
    response = await fetch(new URL(path, location.origin), {method, headers, body, signal, credentials: 'omit'});
    answer = parse((await textOf(response)) || 'null');
  } catch (failure) {
    if (failure instanceof Refusal) throw failure;
    throw new Error(signal?.aborted ? 'You stopped it.' : 'The server did not answer.');
  }
  if (!response.ok) throw new Refusal(answer);
  return answer;
}

/** @param {Response} response */
async function textOf({body}) {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let text = '';
  try {
    for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
      text += part.value;
      if (text.length > MOST_MIB << 20) break;
    }
  } catch {
    // A statement that fails after it has sent rows breaks off with a line that says why.
    throw new Refusal(JSON.parse(text.trimEnd().split('\n')[1]));
  }
  if (text.length <= MOST_MIB << 20) return text;
  await reader?.cancel();
  throw new Refusal({
    code: 'LIMIT',
    message: `The result is larger than the console's limit of ${MOST_MIB} MiB. Ask for less.`,
  });
}
