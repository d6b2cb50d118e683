import {box, button, counted, element, fill, muted} from './dom.js';
import {downloadCsv, downloadJson} from './downloads.js';
import {GraphView} from './graph-view.js';
import {Notice} from './notice.js';
import {planTree} from './plan-tree.js';
import {resultTable} from './result-table.js';

/** @typedef {{columns: string[], rows: Row[], seed: Seed, notes: string[], plan?: PlanStep[]}} Result */

/** Runs one call at a time, which can be stopped, and shows its result as a graph, a table or a plan. */
export class ResultView {
  #notice = new Notice();
  #body = box('column');
  #catalog;
  #captions;

  /** @type {AbortController | undefined} */
  #running;

  /** @type {GraphView | undefined} */
  #graph;

  element = box('card result', this.#notice.element, this.#body);

  /**
   * @param {string} invitation
   * @param {import('./catalog.js').Catalog} catalog
   * @param {import('./captions.js').Captions} captions
   */
  constructor(invitation, catalog, captions) {
    this.#catalog = catalog;
    this.#captions = captions;
    fill(this.#body, element('p', {className: 'placeholder'}, invitation));
  }

  /** Returns the call's failure, if it had one. @param {(signal: AbortSignal) => Promise<Result>} call */
  async run(call) {
    if (this.#running) {
      const busy = new Error('The last call is still running. Wait for it, or stop it.');
      this.#notice.show(busy);
      return busy;
    }
    const running = new AbortController();
    this.#running = running;
    this.#notice.clear();
    this.#graph?.destroy();
    this.#graph = undefined;
    fill(
      this.#body,
      element(
        'p',
        {className: 'placeholder', role: 'status'},
        'Running… ',
        button('Stop', () => running.abort(), {name: 'stop'}),
      ),
    );
    const start = performance.now();
    try {
      const result = await call(running.signal);
      this.#notice.clear();
      this.#show(result, performance.now() - start);
      return undefined;
    } catch (failure) {
      fill(this.#body);
      this.#notice.show(failure);
      return failure;
    } finally {
      this.#running = undefined;
    }
  }

  /** @param {Result} result @param {number} millis */
  #show({columns, rows, seed, notes, plan}, millis) {
    const isDrawable = seed.nodes.length + seed.edges.length + seed.ids.length > 0;
    const graph = isDrawable ? new GraphView(seed, this.#catalog.undirectedTypes(), this.#captions) : undefined;
    this.#graph = graph;
    /** @type {Tab[]} */
    const views = [];
    if (plan) views.push({name: 'Plan', pane: planTree(plan)});
    if (columns.length) views.push({name: 'Table', pane: resultTable(columns, rows)});
    // Rows that only name their nodes are read for their other columns, so their table comes first.
    if (graph)
      views.splice(plan || seed.ids.length ? views.length : 0, 0, {
        name: 'Graph',
        pane: graph.element,
        onShow: () => graph.draw(),
      });

    const {buttons, show} = tabs(views);
    const downloads = columns.length
      ? [button('CSV', () => downloadCsv(columns, rows)), button('JSON', () => downloadJson(rows))]
      : [];
    const summary = element(
      'span',
      {className: 'summary', role: 'status'},
      muted(`${counted(rows.length, 'row')} in ${Math.round(millis)} ms`),
    );
    fill(
      this.#body,
      box('bar', buttons, summary, downloads.length > 0 && muted('Download'), ...downloads),
      ...notes.map(note => element('p', {className: 'note'}, note)),
      ...views.map(view => view.pane),
    );
    show(0);
  }
}

/** @typedef {{name: string, pane: HTMLElement, onShow?: () => unknown}} Tab */

/** @param {Tab[]} views */
function tabs(views) {
  const buttons = views.map(({name}, i) => button(name, () => show(i), {name}));
  /** @param {number} chosen */
  function show(chosen) {
    views.forEach(({pane}, i) => {
      pane.hidden = i !== chosen;
      buttons[i].ariaPressed = String(i === chosen);
    });
    views[chosen]?.onShow?.();
  }
  return {buttons: box('tabs', ...buttons), show};
}
