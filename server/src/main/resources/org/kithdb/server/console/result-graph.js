import {call} from './api.js';
import {counted, element, muted} from './dom.js';
import {arrange, colour, dot, newDrawing} from './drawing.js';
import {attempt} from './errors.js';
import {display} from './json.js';

const MAX_ROWS = 100;
const MAX_NODES = 300;
const NEIGHBOURS_PER_CLICK = 25;

/** Rows that name nodes, as a drawing in which a click on a node adds its neighbours. */
export class ResultGraph {
  #canvas = element('div', {className: 'drawing', role: 'img', ariaLabel: 'The rows as a graph'});
  #footer = element('div', {className: 'bar'});
  #isPath;
  #rows;
  #drawing;

  pane = element('div', {className: 'pane'}, this.#canvas, this.#footer);

  static canDraw(columns) {
    return ['label', 'key', 'id'].every(name => columns.includes(name));
  }

  constructor(columns, rows) {
    this.#isPath = columns.includes('edge') && !columns.includes('fromId');
    this.#rows = rows;
  }

  /** Draws the rows, the first time that the pane is visible. */
  draw() {
    if (this.#drawing) return;
    this.#drawing = newDrawing(this.#canvas).on('tap', 'node', ({target}) => attempt(() => this.#expand(target)));
    const rows = this.#rows.slice(0, MAX_ROWS);
    this.#add(this.#isPath ? rows.map((row, i) => ({...row, fromId: rows[i - 1]?.id})) : rows);
    arrange(this.#drawing, {name: 'grid'});
    if (this.#drawing.edges().nonempty()) arrange(this.#drawing);
    const cut = rows.length < this.#rows.length ? `The first ${MAX_ROWS} rows. ` : '';
    this.#report(`${cut}Click a node to add its neighbours.`);
  }

  destroy() {
    this.#drawing?.destroy();
  }

  async #expand(node) {
    if (this.#drawing.nodes().length >= MAX_NODES) {
      throw new Error(`The drawing is full, at ${MAX_NODES} nodes. Run a procedure to start another.`);
    }
    const shown = node.data('shown') ?? 0;
    const limit = shown + NEIGHBOURS_PER_CLICK;
    const found = await call('neighbours', {id: node.id(), limit: limit + 1});
    if (this.#drawing.destroyed()) return;
    const rows = found.slice(0, limit);
    this.#add(rows, node.position());
    node.data('shown', rows.length).addClass('expanded');
    arrange(this.#drawing);
    const more = found.length > limit ? ' so far. Click it again for more' : '';
    this.#report(`${node.data('caption')}: ${counted(rows.length, 'neighbour')}${more}.`);
  }

  #add(rows, near = {x: 0, y: 0}) {
    rows.forEach(({id, label, key}, i) => {
      const position = {x: near.x + 120 * Math.cos(i), y: near.y + 120 * Math.sin(i)};
      this.#node(id, position).data({label, colour: colour(label), caption: key == null ? label : display(key)});
    });
    for (const row of rows) {
      if (row.edge != null && row.fromId != null) this.#edge(row, near);
    }
  }

  // The start of a search has no row of its own, so it is grey until a row names it.
  #node(id, position) {
    return this.#ensure({data: {id: String(id), caption: 'start', colour: '#94a3b8'}, position: {...position}});
  }

  #edge({id, fromId, edge, direction}, near) {
    const way = direction?.toLowerCase();
    const ends = [this.#node(fromId, near).id(), String(id)];
    if (way === 'in') ends.reverse();
    if (way === 'both') ends.sort();
    const [source, target] = ends;
    this.#ensure({data: {id: `${source} ${target} ${edge}`, source, target, caption: edge, undirected: way === 'both'}});
  }

  #ensure(definition) {
    const known = this.#drawing.getElementById(definition.data.id);
    return known.nonempty() ? known : this.#drawing.add(definition);
  }

  #report(message) {
    const labels = new Set(this.#drawing.nodes('[label]').map(node => node.data('label')));
    const size = `${counted(this.#drawing.nodes().length, 'node')}, ${counted(this.#drawing.edges().length, 'edge')}`;
    this.#footer.replaceChildren(...[...labels].map(label => element('span', {}, dot(label), ' ', label)), muted(`${size}. ${message}`));
  }
}
