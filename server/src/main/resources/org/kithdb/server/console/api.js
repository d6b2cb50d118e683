import {parse, stringify} from './json.js';

export const schema = () => request('/v1/schema');

export const procedures = async () => (await request('/v1/procedures')).procedures;

/** Runs a procedure, and returns its rows. */
export async function call(name, parameters) {
  const answer = await request(`/v1/procedures/${encodeURIComponent(name)}`, {
    method: 'POST',
    headers: {'Content-Type': 'application/json'},
    body: stringify(parameters),
  });
  return answer.rows;
}

async function request(path, options) {
  const response = await fetch(new URL(path, location.origin), options).catch(() => {
    throw new Error('The server did not answer. If this was a write, it may have been committed.');
  });
  const answer = parse(await response.text());
  if (!response.ok) throw new Error(`${answer.code}: ${answer.message}`);
  return answer;
}
