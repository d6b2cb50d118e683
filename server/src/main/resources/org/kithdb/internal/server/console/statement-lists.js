import {box, button, element, fill, form, muted} from './dom.js';
import {Notice} from './notice.js';
import {Kept} from './storage.js';

const MOST_IN_HISTORY = 50;

/** The statements that a user has run, and those that it has saved under a name. */
export class StatementLists {
  #savedList = element('ul', {id: 'saved', className: 'statements'});
  #historyList = element('ul', {id: 'history', className: 'statements'});
  #notice = new Notice();
  #saved;
  #history;
  #open;

  /**
   * @param {Session} session
   * @param {() => Statement} current the editor's statement
   * @param {(statement: Statement) => void} open puts one in the editor
   */
  constructor(session, current, open) {
    this.#saved = new Kept(localStorage, session, 'saved', /** @type {(Statement & {name: string})[]} */ ([]));
    this.#history = new Kept(localStorage, session, 'history', /** @type {Statement[]} */ ([]));
    this.#open = open;
    const name = element('input', {
      name: 'name',
      required: true,
      placeholder: 'A name',
      ariaLabel: 'The name to save the statement under',
    });
    const save = () => {
      this.#save({...current(), name: name.value});
      name.value = '';
    };
    this.element = element(
      'aside',
      {className: 'card'},
      element('h2', {}, 'Saved'),
      form(save, box('bar', name, element('button', {type: 'submit'}, 'Save'))),
      this.#notice.element,
      this.#savedList,
      box(
        'bar',
        element('h2', {}, 'History'),
        button('Clear', () => this.clearHistory(), {className: 'quiet'}),
      ),
      this.#historyList,
    );
    this.#show();
  }

  /** @param {Statement} statement */
  remember(statement) {
    const others = this.#history
      .get()
      .filter(({text, parameters}) => text !== statement.text || parameters !== statement.parameters);
    const history = [statement, ...others].slice(0, MOST_IN_HISTORY);
    while (history.length && !this.#history.set(history)) history.pop();
    this.#show();
  }

  clearHistory() {
    this.#history.clear();
    this.#show();
  }

  /** @param {Statement & {name: string}} statement */
  #save(statement) {
    this.#notice.attempt(() => {
      const saved = this.#saved.get();
      if (!statement.text.trim()) throw new Error('Write a statement first.');
      if (saved.some(({name}) => name === statement.name))
        throw new Error('A statement has that name. Delete it, or choose another.');
      if (!this.#saved.set([...saved, statement]))
        throw new Error('The browser has no room for it. Clear the history, or delete another.');
      this.#show();
    });
  }

  /** @param {string} name */
  #delete(name) {
    this.#saved.set(this.#saved.get().filter(other => other.name !== name));
    this.#show();
  }

  #show() {
    /** @param {string} text @param {Statement} statement */
    const opener = (text, statement) =>
      button(text, () => this.#open(statement), {className: 'quiet', title: statement.text.slice(0, 1000)});
    fill(
      this.#savedList,
      ...this.#saved.get().map(saved =>
        element(
          'li',
          {},
          opener(saved.name, saved),
          button('×', () => this.#delete(saved.name), {className: 'quiet', ariaLabel: `Delete ${saved.name}`}),
        ),
      ),
    );
    const history = this.#history.get();
    fill(
      this.#historyList,
      ...history.map(run => element('li', {}, opener(run.text.slice(0, 200), run))),
      !history.length && element('li', {}, muted('Nothing has run yet.')),
    );
  }
}
