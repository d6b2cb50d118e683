import {counted, element, muted, tabs} from './dom.js';
import {resultTable} from './result-table.js';

/** Rows as a table and, where they name nodes, as a graph. It does not know what produced them. */
export class ResultView {
  #container;
  #graph;
  #milliseconds;
  #prefersGraph = false;

  constructor(container, invitation) {
    this.#container = container;
    this.#clear(invitation);
  }

  /** Shows `message` while it times a request, and returns the answer. */
  async waitFor(message, request) {
    this.#clear(message);
    const start = performance.now();
    try {
      return await request;
    } finally {
      this.#milliseconds = Math.round(performance.now() - start);
      this.#clear('No result.');
    }
  }

  /** Shows `rows`, which are objects with a value for each name in `columns`, and whatever goes with them. */
  show({columns, rows, graph, plan, notes = []}) {
    const summary = `${counted(rows.length, 'row')} in ${this.#milliseconds} ms`;
    this.#clear(summary);
    this.#graph = graph;
    const views = [
      rows.length && {name: 'Table', pane: resultTable(columns, rows), onShow: () => (this.#prefersGraph &&= !graph)},
      graph && {name: 'Graph', pane: graph.pane, onShow: () => {
        this.#prefersGraph = true;
        graph.draw();
      }},
      plan && {name: 'Plan', pane: plan},
    ].filter(Boolean);
    const remarks = notes.map(note => element('p', {className: 'note'}, note));
    if (!views.length) return this.#container.prepend(...remarks);

    const nav = element('nav');
    this.#container.replaceChildren(element('div', {className: 'bar'}, nav, muted(summary)), ...remarks, ...views.map(view => view.pane));
    tabs(nav, views, plan || this.#prefersGraph ? views.length - 1 : 0);
  }

  #clear(message) {
    this.#graph?.destroy();
    this.#graph = undefined;
    this.#container.replaceChildren(element('p', {className: 'empty'}, message));
  }
}
