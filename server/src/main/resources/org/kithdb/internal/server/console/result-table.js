import {element, muted} from './dom.js';
import {display} from './json.js';

const PAGE_ROWS = 100;

/** A table that shows rows a page at a time. */
export function resultTable(columns, rows) {
  const align = columns.map(name => (rows.every(row => isNumberOrNull(row[name])) ? 'number' : ''));
  const body = element('tbody');
  const head = element('tr', {}, ...columns.map((name, i) => element('th', {className: align[i]}, name)));
  const scroll = element('div', {className: 'scroll'}, element('table', {}, element('thead', {}, head), body));
  const previous = element('button', {name: 'previous'}, 'Previous');
  const next = element('button', {name: 'next'}, 'Next');
  const range = muted();

  function showFrom(start) {
    const end = Math.min(start + PAGE_ROWS, rows.length);
    body.replaceChildren(...rows.slice(start, end).map(row =>
      element('tr', {}, ...columns.map((name, i) => cell(row[name], align[i])))));
    range.textContent = `Rows ${start + 1} to ${end}`;
    Object.assign(previous, {disabled: start === 0, onclick: () => showFrom(start - PAGE_ROWS)});
    Object.assign(next, {disabled: end === rows.length, onclick: () => showFrom(end)});
    scroll.scrollTop = 0;
  }

  showFrom(0);
  return element('div', {className: 'pane'}, scroll,
    element('div', {className: 'bar', hidden: rows.length <= PAGE_ROWS}, previous, next, range));
}

const cell = (value, align) => element('td', {className: value == null ? `${align} null` : align}, display(value));

const isNumberOrNull = value => value == null || typeof value === 'number' || typeof value === 'bigint' || JSON.isRawJSON(value);
