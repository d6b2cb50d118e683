import * as api from './api.js';
import {box, button, counted, element, fill, muted, offer, table, tableRow} from './dom.js';
import {ImportForm} from './import-form.js';
import {Notice} from './notice.js';
import {sampleEdges, sampleNodes} from './samples.js';

/** @typedef {NonNullable<Awaited<ReturnType<ImportForm['job']>>>} Job */

const TYPES = ['string', 'long', 'double', 'boolean', 'date', 'datetime'];

/** Uploads a CSV file, after a preview of what it would add. */
export class ImportPage {
  #notice = new Notice();
  #preview = box('column', element('p', {className: 'placeholder'}, 'Choose a file to see what it would add.'));

  /** The types that the user has chosen in place of the inferred ones. @type {Map<string, string>} */
  #types = new Map();

  #previews = 0;
  #catalog;
  #run;
  #form;

  /** @param {import('./catalog.js').Catalog} catalog @param {(statement: Statement) => void} run */
  constructor(catalog, run) {
    this.#catalog = catalog;
    this.#run = run;
    this.#form = new ImportForm(catalog, isNewFile => {
      if (isNewFile) this.#types.clear();
      this.#update();
    });
    this.element = element(
      'section',
      {id: 'import-page', className: 'page', ariaLabel: 'Import'},
      element('aside', {className: 'card'}, this.#form.element),
      box('card result', this.#notice.element, this.#preview),
    );
  }

  enter() {
    this.#catalog.refresh();
  }

  async #update() {
    const preview = ++this.#previews;
    this.#notice.clear();
    fill(this.#preview, element('p', {className: 'placeholder', role: 'status'}, 'Reading the file…'));
    try {
      const asked = await this.#form.job();
      const job = asked && {...asked, types: Object.fromEntries(this.#types)};
      const report = job && (await api.previewImport(job));
      if (preview === this.#previews) fill(this.#preview, ...(job && report ? this.#describe(job, report) : []));
    } catch (failure) {
      if (preview !== this.#previews) return;
      this.#notice.show(failure);
      fill(
        this.#preview,
        this.#types.size > 0 &&
          box(
            'bar',
            button('Go back to the inferred types', () => this.#retype(() => this.#types.clear())),
          ),
      );
    }
  }

  /** @param {() => unknown} change */
  async #retype(change) {
    const focused = document.activeElement?.ariaLabel;
    change();
    await this.#update();
    // The preview has replaced the menu that had the focus.
    if (document.activeElement !== document.body) return;
    [...this.#preview.querySelectorAll('select')].find(menu => menu.ariaLabel === focused)?.focus();
  }

  /** @param {Job} job @param {ImportReport} report */
  #describe(job, {rows, key, columns, remarks, sample}) {
    const noun = 'label' in job ? 'node' : 'edge';
    const start = button(
      `Import ${counted(rows, noun)}`,
      async () => {
        start.disabled = true;
        await this.#notice.attempt(async () => this.#report(job, counted((await api.runImport(job)).rows, noun)));
        start.disabled = false;
      },
      {className: 'primary', name: 'import'},
    );
    const types = columns.map(({name, type}) =>
      tableRow(name, this.#typeMenu(name, type.toLowerCase()), name === key && 'Key'),
    );
    return [
      box('bar', start, muted('Nothing has changed yet.')),
      ...remarks.map(remark => element('p', {className: 'note'}, remark)),
      element('h2', {}, 'Properties'),
      table(['Property', 'Type', 'Role'], element('tbody', {id: 'import-types'}, ...types)),
      element('h2', {}, 'First rows'),
      table(sample.header, element('tbody', {id: 'import-sample'}, ...sample.rows.map(cells => tableRow(...cells)))),
    ];
  }

  /** @param {string} column @param {string} type */
  #typeMenu(column, type) {
    const menu = element('select', {ariaLabel: `Type of ${column}`});
    menu.addEventListener('change', () => this.#retype(() => this.#types.set(column, menu.value)));
    return offer(
      menu,
      [...new Set([...TYPES, type])].map(name => [name]),
      type,
    );
  }

  /** @param {Job} job @param {string} added */
  #report(job, added) {
    const sample = job.label !== undefined ? sampleNodes(job.label) : sampleEdges(job);
    fill(
      this.#preview,
      element(
        'p',
        {className: 'placeholder', role: 'status'},
        `Imported ${added}. `,
        button('Show a sample', () => this.#run(sample)),
      ),
    );
    this.#catalog.refresh();
  }
}
