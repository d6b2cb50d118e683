import {counted, element, muted, tabs} from './dom.js';
import {ResultGraph} from './result-graph.js';
import {resultTable} from './result-table.js';

/** Rows as a table and, where they name nodes, as a graph. It does not know what produced them. */
export class ResultView {
  #container;
  #graph;
  #prefersGraph = false;

  constructor(container) {
    this.#container = container;
    this.clear('Run a procedure to see its rows here.');
  }

  clear(message) {
    this.#graph?.destroy();
    this.#graph = undefined;
    this.#container.replaceChildren(element('p', {className: 'empty'}, message));
  }

  /** Shows `rows`, which are objects with a value for each name in `columns`. */
  show(columns, rows, milliseconds) {
    const summary = `${counted(rows.length, 'row')} in ${Math.round(milliseconds)} ms`;
    this.clear(summary);
    if (!rows.length) return;

    const views = [{name: 'Table', pane: resultTable(columns, rows), onShow: () => (this.#prefersGraph = false)}];
    if (ResultGraph.canDraw(columns)) {
      this.#graph = new ResultGraph(columns, rows);
      views.push({name: 'Graph', pane: this.#graph.pane, onShow: () => {
        this.#prefersGraph = true;
        this.#graph.draw();
      }});
    }
    const nav = element('nav');
    this.#container.replaceChildren(element('div', {className: 'bar'}, nav, muted(summary)), ...views.map(view => view.pane));
    tabs(nav, views, this.#prefersGraph ? views.length - 1 : 0);
  }
}
