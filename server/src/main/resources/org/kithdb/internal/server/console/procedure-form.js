import {element} from './dom.js';
import {attempt} from './errors.js';
import {parse} from './json.js';

const EXAMPLES = {localdate: '2024-01-31', instant: '2024-01-31T12:00:00Z'};

/** A form that chooses a procedure and its parameters, and passes both to `run`. */
export function procedureForm(procedures, run) {
  const choice = element('select', {id: 'procedure', onchange: choose}, ...procedures.map(({name}) => new Option(name, name)));
  const description = element('p', {className: 'muted'});
  const fields = element('div', {className: 'fields'});
  const button = element('button', {type: 'submit'});
  let procedure;
  let inputs;

  function choose() {
    procedure = procedures[choice.selectedIndex];
    inputs = procedure.parameters.map(input);
    description.textContent = procedure.description;
    fields.replaceChildren(...procedure.parameters.map(({name, optional}, i) =>
      element('label', {}, element('span', {}, name, element('small', {className: 'muted'}, optional ? 'optional' : '')), inputs[i])));
    button.textContent = procedure.writes ? 'Run and commit' : 'Run';
    button.classList.toggle('writes', procedure.writes);
  }

  function values() {
    return Object.fromEntries(procedure.parameters.flatMap((parameter, i) =>
      parameter.optional && inputs[i].value === '' ? [] : [[parameter.name, value(parameter, inputs[i].value)]]));
  }

  async function submit(event) {
    event.preventDefault();
    button.disabled = true;
    await attempt(() => run(procedure, values()));
    button.disabled = false;
  }

  choose();
  return element('form', {onsubmit: submit}, element('label', {}, 'Procedure', choice), description, fields, button);
}

const takesJson = type => type.includes('{');

function input({name, type, optional}) {
  if (takesJson(type)) return element('textarea', {name, required: !optional, placeholder: type});
  if (type.startsWith('[')) return element('input', {name, placeholder: `${type.slice(1, -1)}, …`});
  if (type === 'boolean' || type.includes('|')) {
    const words = type === 'boolean' ? ['true', 'false'] : type.split('|');
    return element('select', {name, required: !optional}, ...['', ...words].map(word => new Option(word, word)));
  }
  return element('input', {name, required: !optional && type !== 'string', placeholder: EXAMPLES[type] ?? type});
}

// The server converts text to scalars and to lists of them.
function value({name, type}, text) {
  if (!takesJson(type)) return text;
  try {
    return parse(text);
  } catch (failure) {
    throw new Error(`${name} must be JSON like ${type}: ${failure.message}`);
  }
}
