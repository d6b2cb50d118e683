import {parse, stringify} from './json.js';

export const schema = () => request('/v1/schema');

export const procedures = async () => (await request('/v1/procedures')).procedures;

/** Runs a procedure, and returns its rows. */
export async function call(name, parameters) {
  return (await post(`/v1/procedures/${encodeURIComponent(name)}`, stringify(parameters))).rows;
}

/** Runs a statement, whose parameters are JSON text. A failure has the `line` and `column` of a mistake. */
export const cypher = (query, parameters) => post('/v1/cypher', `{"query": ${stringify(query)}, "parameters": ${parameters}}`);

const post = (path, body) => request(path, {method: 'POST', headers: {'Content-Type': 'application/json'}, body});

async function request(path, options) {
  const response = await fetch(new URL(path, location.origin), options).catch(() => {
    throw new Error('The server did not answer. If this was a write, it may have been committed.');
  });
  const answer = parse(await response.text());
  if (!response.ok) throw Object.assign(new Error(`${answer.code}: ${answer.message}`), {line: answer.line, column: answer.column});
  return answer;
}
