import * as api from './api.js';
import {completions} from './completion.js';
import {entities} from './cypher-values.js';
import {box, button, element, figure, muted} from './dom.js';
import {Editor, EXAMPLE} from './editor.js';
import {Refusal} from './http.js';
import {parse} from './json.js';
import {ResultView} from './result-view.js';
import {StatementLists} from './statement-lists.js';
import {Kept} from './storage.js';
import {welcome} from './welcome.js';

/** Writes a Cypher statement, runs it, and shows its result. */
export class QueryPage {
  #parameters = element('textarea', {
    name: 'parameters',
    className: 'code',
    rows: 2,
    spellcheck: false,
    ariaLabel: 'Parameters, as JSON',
    placeholder: '{"name": "Lyon"}',
  });
  #parameterPanel = element('details', {}, element('summary', {}, 'Parameters'), this.#parameters);
  #catalog;
  #draft;
  #editor;
  #lists;
  #result;

  /** @param {Session} session @param {import('./catalog.js').Catalog} catalog @param {import('./captions.js').Captions} captions */
  constructor(session, catalog, captions) {
    this.#catalog = catalog;
    this.#draft = new Kept(sessionStorage, session, 'draft', {text: '', parameters: ''});
    const keepDraft = () => this.#draft.set(this.#statement());
    const {text, parameters} = this.#draft.get();
    this.#editor = new Editor(text, completions(catalog), {onRun: () => this.run(), onChange: keepDraft});
    this.#showParameters(parameters);
    this.#parameters.addEventListener('input', keepDraft);
    this.#parameters.addEventListener(
      'keydown',
      event => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && this.run(),
    );
    this.#lists = new StatementLists(
      session,
      () => this.#statement(),
      statement => this.#open(statement),
    );
    this.#result = new ResultView('Run a statement to see its result here.', catalog, captions);

    const greeting = welcome(session, statement => this.run(statement));
    catalog.onSchema(({nodeCount}) => {
      greeting.hidden = nodeCount > 0;
    });
    const run = button('Run', () => this.run(), {className: 'primary', name: 'run'});
    this.element = element(
      'section',
      {id: 'query-page', className: 'page', ariaLabel: 'Query'},
      box(
        'column',
        greeting,
        box('card editor', this.#editor.element, box('bar', run, muted('Ctrl-Enter'), this.#parameterPanel)),
        this.#result.element,
      ),
      this.#lists.element,
    );
  }

  enter() {
    this.#catalog.refresh();
  }

  /** Runs the editor's statement, after putting another there if one is given. @param {Statement} [other] */
  async run(other) {
    if (other) this.#open(other);
    if (!this.#editor.text.trim()) this.#editor.text = EXAMPLE;
    const statement = this.#statement();
    this.#lists.remember(statement);
    this.#editor.clearMistake();
    const failure = await this.#result.run(async signal =>
      resultOf(await api.cypher(statement.text, parametersOf(statement), signal)),
    );
    if (failure instanceof Refusal && failure.place && this.#editor.text === statement.text) {
      this.#editor.showMistake(failure.place, failure.message);
    }
    if (!failure) await this.#catalog.refresh();
  }

  /** Statements may hold secrets, so logging out leaves only the saved ones. */
  forget() {
    this.#draft.clear();
    this.#lists.clearHistory();
  }

  #statement() {
    return {text: this.#editor.text, parameters: this.#parameters.value};
  }

  /** @param {Statement} statement */
  #open({text, parameters}) {
    if (this.#editor.text.trim()) this.#lists.remember(this.#statement());
    this.#showParameters(parameters);
    this.#editor.text = text;
    this.#editor.focus();
  }

  /** @param {string} parameters */
  #showParameters(parameters) {
    this.#parameters.value = parameters;
    this.#parameterPanel.open = parameters !== '';
  }
}

/** @param {Statement} statement */
function parametersOf({parameters}) {
  try {
    return parse(parameters.trim() || '{}');
  } catch (failure) {
    throw new Error(`The parameters must be JSON like {"name": "Lyon"}. ${failure}`);
  }
}

/** @param {Answer} answer @returns {import('./result-view.js').Result} */
function resultOf({columns, rows, changes, warnings, plan}) {
  const changed = Object.entries(changes)
    .map(([name, count]) => `${name.replace(/[A-Z]/g, letter => ` ${letter.toLowerCase()}`)}: ${figure(count)}`)
    .join(' · ');
  return {columns, rows, plan, seed: {...entities(rows), ids: []}, notes: [changed, ...warnings].filter(Boolean)};
}
