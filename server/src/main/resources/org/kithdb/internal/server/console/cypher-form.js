import {element} from './dom.js';
import {attempt} from './errors.js';

/** A form that passes a query, and its parameters as JSON text, to `run`. */
export function cypherForm(run) {
  const code = {spellcheck: false, autocapitalize: 'off', className: 'code'};
  const query = element('textarea', {...code, name: 'query', rows: 6, required: true, placeholder: 'MATCH (n) RETURN n LIMIT 25'});
  const parameters = element('textarea', {...code, name: 'parameters', rows: 3, placeholder: '{"name": "Lyon"}'});
  const button = element('button', {type: 'submit'}, 'Run (Ctrl-Enter)');

  async function submit(event) {
    event.preventDefault();
    if (button.disabled) return;
    button.disabled = true;
    await attempt(() => run(query.value, checked(parameters.value.trim() || '{}')).catch(failure => {
      if (failure.line) placeCaret(query, failure);
      throw failure;
    }));
    button.disabled = false;
  }

  function submitOnCtrlEnter(event) {
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.currentTarget.requestSubmit();
  }

  return element('form', {onsubmit: submit, onkeydown: submitOnCtrlEnter},
    element('label', {}, 'Query', query), element('label', {}, 'Parameters', parameters), button);
}

function checked(json) {
  try {
    JSON.parse(json);
  } catch (failure) {
    throw new Error(`The parameters must be JSON like {"name": "Lyon"}: ${failure.message}`);
  }
  return json;
}

// A column counts code points, and the caret counts UTF-16 units.
function placeCaret(box, {line, column}) {
  const lines = box.value.split('\n').slice(0, line);
  const start = [...lines.pop()].slice(0, column - 1).join('');
  const offset = [...lines, start].join('\n').length;
  box.focus();
  box.setSelectionRange(offset, offset);
}
