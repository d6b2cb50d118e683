import {csvFormatRows} from 'd3-dsv';
import {display} from './cypher-values.js';
import {element} from './dom.js';
import {stringify} from './json.js';

/** Without it, Excel reads the file in the computer's old encoding. */
const BYTE_ORDER_MARK = '\ufeff';

/**
 * Where a spreadsheet might start a formula. One that splits cells at semicolons or tabs does so inside quotes too.
 */
const FORMULA = /(^|[;\t\r\n])(?=[\s'"]*[=+\-@])/g;

/** @param {string[]} columns @param {Row[]} rows */
export function downloadCsv(columns, rows) {
  const lines = [columns, ...rows.map(row => columns.map(name => row[name]))].map(values => values.map(csvCell));
  download('result.csv', new Blob([BYTE_ORDER_MARK, csvFormatRows(lines), '\n'], {type: 'text/csv'}));
}

/** @param {Row[]} rows */
export function downloadJson(rows) {
  download('result.json', new Blob([stringify(rows), '\n'], {type: 'application/json'}));
}

/** @param {string} name @param {Blob} content */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  element('a', {href, download: name}).click();
  URL.revokeObjectURL(href);
}

/** @param {Value} value */
function csvCell(value) {
  if (value === null) return '';
  const isText = typeof value === 'string' || (typeof value === 'object' && !JSON.isRawJSON(value));
  return isText ? display(value).replace(FORMULA, "$1'") : display(value);
}
