import {box, element, field, fill, form, muted, offer, submitButton} from './dom.js';
import {parse} from './json.js';

/** @type {Record<string, string | undefined>} */
const EXAMPLES = {localdate: '2024-01-31', instant: '2024-01-31T12:00:00Z'};

/**
 * A form that chooses a procedure and its parameters. Reading those throws if one is malformed.
 * @param {Procedure[]} procedures
 * @param {(procedure: Procedure, parameters: () => object) => unknown} run
 */
export function procedureForm(procedures, run) {
  const choice = offer(
    element('select', {name: 'procedure', onchange: () => choose()}),
    procedures.map(({name}) => [name]),
  );
  const description = element('p', {className: 'muted'});
  const fields = box('stack');
  const submit = submitButton('');
  let procedure = procedures[0];
  /** @type {{parameter: Parameter, control: ReturnType<typeof controlFor>}[]} */
  let inputs = [];

  function choose() {
    procedure = procedures[choice.selectedIndex];
    inputs = procedure.parameters.map(parameter => ({parameter, control: controlFor(parameter)}));
    fill(description, procedure.description);
    fill(
      fields,
      ...inputs.map(({parameter: {name, optional, description: hint}, control}) =>
        field(element('span', {}, name, ' ', muted(optional ? 'optional' : 'required')), control, hint || undefined),
      ),
    );
    fill(submit, procedure.writes ? 'Run and commit' : 'Run');
  }

  const values = () =>
    Object.fromEntries(
      inputs
        .filter(({parameter, control}) => !parameter.optional || control.value.trim() !== '')
        .map(({parameter, control}) => [parameter.name, argumentOf(parameter, control.value)]),
    );

  choose();
  return form(() => run(procedure, values), field('Procedure', choice), description, fields, submit);
}

/** @param {string} type */
const holdsRecords = type => type.includes('{');

/** @param {Parameter} parameter */
function controlFor({name, type, optional}) {
  const required = !optional;
  if (holdsRecords(type)) return element('textarea', {name, required, className: 'code', placeholder: type});
  if (type.startsWith('[')) return element('input', {name, placeholder: `${type.slice(1, -1)}, …`});
  if (type === 'boolean' || type.includes('|')) {
    const words = type === 'boolean' ? ['true', 'false'] : type.split('|');
    return offer(
      element('select', {name, required}),
      ['', ...words].map(word => [word]),
    );
  }
  return element('input', {name, required: required && type !== 'string', placeholder: EXAMPLES[type] ?? type});
}

/** The server converts text to numbers, dates and the like. @param {Parameter} parameter @param {string} text */
function argumentOf({name, type}, text) {
  const isList = type.startsWith('[');
  if (holdsRecords(type) || (isList && text.trimStart().startsWith('['))) {
    try {
      return parse(text);
    } catch (failure) {
      throw new Error(`${name} must be JSON like ${type}. ${failure}`);
    }
  }
  if (isList)
    return text
      .split(',')
      .map(item => item.trim())
      .filter(Boolean);
  return type === 'string' ? text : text.trim();
}
