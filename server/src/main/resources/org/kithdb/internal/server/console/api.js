import {Refusal, send, token} from './http.js';
import {forgetKeys, keyFor} from './idempotency-keys.js';
import {stringify} from './json.js';

/** Refusals that do not say what became of an earlier try. */
const UNDECIDED = ['OVERLOADED', 'UNAUTHENTICATED', 'UNAVAILABLE'];

/** Who is logged in, or undefined if somebody must. @returns {Promise<Session | undefined>} */
export const session = () =>
  send('GET', '/v1/session').catch(failure => {
    if (!isLoggedOut(failure)) throw failure;
  });

/** @param {string} user @param {string} password */
export async function logIn(user, password) {
  token.set((await send('POST', '/v1/session', {body: stringify({user, password})})).token);
}

export async function logOut() {
  forgetKeys();
  await send('DELETE', '/v1/session').finally(token.clear);
}

/** @returns {Promise<Schema>} */
export const schema = () => request('GET', '/v1/schema');

/** @returns {Promise<Procedure[]>} */
export const procedures = async () => (await request('GET', '/v1/procedures')).procedures;

/** @param {string} name @param {object} parameters @param {AbortSignal} signal @returns {Promise<Row[]>} */
export async function call(name, parameters, signal) {
  return (await once(`/v1/procedures/${encodeURIComponent(name)}`, stringify(parameters), signal)).rows;
}

/** @param {string} query @param {object} parameters @param {AbortSignal} [signal] @returns {Promise<Answer>} */
export const cypher = (query, parameters, signal) => once('/v1/cypher', stringify({query, parameters}), signal);

/** Runs a read of the console's own. @param {string} query @param {object} parameters @returns {Promise<any[]>} */
export async function read(query, parameters = {}) {
  return (await request('POST', '/v1/cypher', {body: stringify({query, parameters})})).rows;
}

/** @param {object} job @returns {Promise<ImportReport>} */
export const previewImport = job => request('POST', '/v1/imports', {body: stringify({...job, preview: true})});

/** @param {object} job @returns {Promise<ImportReport>} */
export const runImport = job => once('/v1/imports', stringify(job));

/**
 * Sends what may be a write. The browser itself sends it again if its connection drops, and a key makes that run once.
 * @param {string} path
 * @param {string} body
 * @param {AbortSignal} [signal]
 */
async function once(path, body, signal) {
  const {key, settle} = keyFor(`${path} ${body}`);
  try {
    const answer = await request('POST', path, {body, key, signal});
    settle();
    return answer;
  } catch (failure) {
    if (failure instanceof Refusal && !UNDECIDED.includes(failure.code)) settle();
    if (failure instanceof Refusal || !(failure instanceof Error)) throw failure;
    throw new Error(
      `${failure.message} If this was a write, it may have been committed. Run it again unchanged to find out.`,
    );
  }
}

/** @type {typeof send} */
const request = (method, path, options) =>
  send(method, path, options).catch(failure => {
    // The page starts again at the login, and so keeps nothing that the user was shown.
    if (isLoggedOut(failure)) location.reload();
    throw failure;
  });

/** @param {unknown} failure */
const isLoggedOut = failure => failure instanceof Refusal && failure.code === 'UNAUTHENTICATED';
