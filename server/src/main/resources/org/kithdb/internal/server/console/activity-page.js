import * as api from './api.js';
import {box, button, element, fill, table, tableRow} from './dom.js';
import {Notice} from './notice.js';

const REFRESH_MILLIS = 1000;
const SHOW = `SHOW TRANSACTIONS YIELD transactionId, username, clientAddress, status, elapsedTime, currentQuery
RETURN transactionId, username, clientAddress, status, elapsedTime.seconds AS seconds, currentQuery`;

/** @typedef {{transactionId: string, username: string, clientAddress: string, status: string, seconds: number, currentQuery: string}} Running */

/** What is running on the server, with a way to end it. */
export class ActivityPage {
  #body = element('tbody');
  #idle = element('p', {className: 'placeholder', hidden: true}, 'Nothing is running.');
  #listNotice = new Notice();
  #endNotice = new Notice();

  /** Rows are kept, so that a button keeps its focus. @type {Map<string, HTMLTableRowElement>} */
  #rows = new Map();

  /** @type {object | undefined} */
  #visit;

  element = element(
    'section',
    {id: 'activity-page', className: 'page', ariaLabel: 'Activity'},
    box(
      'card result',
      element('h2', {}, 'Running now'),
      this.#listNotice.element,
      this.#endNotice.element,
      table(['Transaction', 'User', 'Client', 'Status', 'Seconds', 'Statement', 'Action'], this.#body),
      this.#idle,
    ),
  );

  async enter() {
    const visit = {};
    for (this.#visit = visit; this.#visit === visit; ) {
      try {
        this.#show(await api.read(SHOW));
        this.#listNotice.clear();
      } catch (failure) {
        this.#listNotice.show(failure);
      }
      await new Promise(resume => setTimeout(resume, REFRESH_MILLIS));
    }
  }

  leave() {
    this.#visit = undefined;
  }

  /** @param {Running[]} transactions */
  #show(transactions) {
    const others = new Map(transactions.filter(it => it.currentQuery !== SHOW).map(it => [it.transactionId, it]));
    for (const [id, row] of this.#rows) {
      if (!others.has(id) && this.#rows.delete(id)) row.remove();
    }
    for (const [id, {username, clientAddress, status, seconds, currentQuery}] of others) {
      const {cells} = this.#rows.get(id) ?? this.#addRow(id);
      [username, clientAddress, status, String(seconds), currentQuery].forEach((text, i) => {
        if (cells[i + 1].textContent !== text) fill(cells[i + 1], text);
      });
    }
    this.#idle.hidden = others.size > 0;
  }

  /** @param {string} id */
  #addRow(id) {
    const end = () => this.#endNotice.attempt(() => api.cypher('TERMINATE TRANSACTIONS $id', {id}));
    const row = tableRow(id, '', '', '', '', '', button('End', end, {ariaLabel: `End ${id}`}));
    this.#rows.set(id, this.#body.appendChild(row));
    return row;
  }
}
