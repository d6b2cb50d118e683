import {quoted} from './cypher-values.js';
import {box, element, field, form, offer, submitButton} from './dom.js';
import {parse, stringify} from './json.js';
import {labelled} from './samples.js';

const MOST_FOUND = 100;

/** A form that finds nodes by any property. @param {import('./catalog.js').Catalog} catalog @param {(statement: Statement) => void} run */
export function searchForm(catalog, run) {
  const label = element('select', {name: 'label', onchange: () => offerProperties()});
  const property = element('select', {name: 'property'});
  const test = offer(element('select', {name: 'test'}), [['contains'], ['equals']]);
  const text = element('input', {name: 'text', type: 'search', required: true});

  const offerProperties = () =>
    offer(property, [['', 'Any property'], ...catalog.properties(label.value).map(name => [name])]);
  catalog.onSchema(() => {
    offer(label, [['', 'Any label'], ...catalog.labels().map(name => [name])]);
    offerProperties();
  });

  function search() {
    const value = property.value ? `n.${quoted(property.value)}` : 'n[key]';
    // Only equality on a named property can use an index.
    const [condition, parameters] =
      test.value === 'equals'
        ? [`${value} IN $values`, {values: readings(text.value)}]
        : [`toLower(toStringOrNull(${value})) CONTAINS toLower($text)`, {text: text.value}];
    const where = property.value ? condition : `any(key IN keys(n) WHERE ${condition})`;
    run({
      text: `MATCH (n${labelled(label.value)})\nWHERE ${where}\nRETURN n LIMIT ${MOST_FOUND}`,
      parameters: stringify(parameters),
    });
  }

  return form(
    search,
    box(
      'fields',
      field('Find nodes of', label),
      field('whose', property),
      field('value', test),
      field('this text', text),
      submitButton('Search'),
    ),
  );
}

/** The text itself, and the number or the boolean that it spells. @param {string} text */
function readings(text) {
  if (!/^(-?(0|[1-9]\d*)(\.\d+)?|true|false)$/.test(text)) return [text];
  const value = parse(text);
  return typeof value === 'bigint' && BigInt.asIntN(64, value) !== value ? [text] : [text, value];
}
