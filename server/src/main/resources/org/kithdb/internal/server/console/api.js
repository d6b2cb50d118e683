import {parse, stringify} from './json.js';

export const schema = () => request('/v1/schema');

export const procedures = async () => (await request('/v1/procedures')).procedures;

/** Runs a procedure, and returns its rows. */
export async function call(name, parameters) {
  return (await post(`/v1/procedures/${encodeURIComponent(name)}`, stringify(parameters))).rows;
}

/** Runs a statement, whose parameters are JSON text. A failure has the `line` and `column` of a mistake. */
export const cypher = (query, parameters) => post('/v1/cypher', `{"query": ${stringify(query)}, "parameters": ${parameters}}`);

/** The keys of the calls that got no answer, which a second try must send again. */
const unanswered = new Map();

// The browser itself sends a POST again if its connection drops, and the key makes that run once.
async function post(path, body) {
  const call = `${path} ${body}`;
  const key = unanswered.get(call) ?? newKey();
  unanswered.delete(call);
  const reply = await send(path, {method: 'POST', headers: {'Content-Type': 'application/json', 'Idempotency-Key': key}, body})
    .catch(failure => {
      unanswered.set(call, key);
      throw new Error(`${failure.message} If this was a write, it may have been committed.`);
    });
  // A busy server has not said what became of an earlier try.
  if (reply.status === 503) unanswered.set(call, key);
  return answerOf(reply);
}

// crypto.randomUUID is absent from a page that came over plain HTTP from another machine.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join('-');

const request = async path => answerOf(await send(path));

/** A read's result can be of any size, and the page holds all of it. */
const MOST_MIB = 64;

async function send(path, options) {
  try {
    const response = await fetch(new URL(path, location.origin), options);
    const {text, failure} = await read(response.body);
    return failure ? {answer: failure} : {status: response.status, answer: parse(text)};
  } catch {
    throw new Error('The server did not answer.');
  }
}

async function read(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let text = '';
  try {
    for (let part; !(part = await reader.read()).done;) {
      text += part.value;
      if (text.length > MOST_MIB << 20) {
        await reader.cancel();
        return {failure: {code: 'LIMIT', message: `The result is larger than the console's limit of ${MOST_MIB} MiB. Ask for less.`}};
      }
    }
    return {text};
  } catch {
    // A statement that fails after it has sent rows breaks off with a line that says why.
    return {failure: JSON.parse(text.trimEnd().split('\n')[1])};
  }
}

function answerOf({status, answer}) {
  if (status !== 200) throw Object.assign(new Error(`${answer.code}: ${answer.message}`), {line: answer.line, column: answer.column});
  return answer;
}
