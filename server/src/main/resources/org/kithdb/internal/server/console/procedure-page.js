import * as api from './api.js';
import {isId} from './cypher-values.js';
import {box, element, fill} from './dom.js';
import {Notice} from './notice.js';
import {procedureForm} from './procedure-form.js';
import {ResultView} from './result-view.js';

/** Calls a procedure from a form, and shows its rows. */
export class ProcedurePage {
  #notice = new Notice();
  #form = box('stack');
  #catalog;
  #result;

  /** @param {import('./catalog.js').Catalog} catalog @param {import('./captions.js').Captions} captions */
  constructor(catalog, captions) {
    this.#catalog = catalog;
    this.#result = new ResultView('Run a procedure to see its rows here.', catalog, captions);
    this.element = element(
      'section',
      {id: 'procedure-page', className: 'page', ariaLabel: 'Procedures'},
      element('aside', {className: 'card'}, this.#notice.element, this.#form),
      this.#result.element,
    );
  }

  enter() {
    this.#catalog.refresh();
    if (this.#form.hasChildNodes()) return;
    this.#notice.load(async () =>
      fill(
        this.#form,
        procedureForm(await api.procedures(), (procedure, parameters) => this.#run(procedure, parameters)),
      ),
    );
  }

  /** @param {Procedure} procedure @param {() => object} parameters */
  async #run({name, columns, writes}, parameters) {
    const names = columns.map(column => column.name);
    const ofNodes = names.filter(column => column === 'nodeId' || column.endsWith('NodeId'));
    await this.#result.run(async signal => {
      const rows = await api.call(name, parameters(), signal);
      const ids = rows.flatMap(row => ofNodes.map(column => row[column])).filter(isId);
      return {columns: names, rows, notes: [], seed: {nodes: [], edges: [], ids}};
    });
    if (writes) await this.#catalog.refresh();
  }
}
