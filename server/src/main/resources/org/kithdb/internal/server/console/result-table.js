import {display} from './cypher-values.js';
import {box, button, element, figure, fill, muted, table} from './dom.js';

const PAGE_ROWS = 100;

/** The rows of a result, a page at a time. @param {string[]} columns @param {Row[]} rows */
export function resultTable(columns, rows) {
  const body = element('tbody');
  const scroller = table(columns, body);
  const place = muted();
  const previous = button('Previous', () => show(first - PAGE_ROWS));
  const next = button('Next', () => show(first + PAGE_ROWS));
  let first = 0;

  /** @param {number} from */
  function show(from) {
    first = from;
    const page = rows.slice(first, first + PAGE_ROWS);
    fill(body, ...page.map(row => element('tr', {}, ...columns.map(name => cell(row[name])))));
    fill(place, `${figure(first + 1)} to ${figure(first + page.length)}`);
    previous.disabled = first === 0;
    next.disabled = first + PAGE_ROWS >= rows.length;
    scroller.scrollTop = 0;
  }

  show(0);
  return box('column', scroller, rows.length > PAGE_ROWS && box('bar', previous, next, place));
}

/** @param {Value} value */
function cell(value) {
  const isNumber = typeof value === 'number' || typeof value === 'bigint' || JSON.isRawJSON(value);
  return element('td', {className: value === null ? 'muted' : isNumber ? 'number' : ''}, display(value));
}
