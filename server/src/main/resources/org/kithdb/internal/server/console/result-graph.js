import {call} from './api.js';
import {caption} from './cypher-values.js';
import {counted, element, muted} from './dom.js';
import {arrange, colour, dot, newDrawing} from './drawing.js';
import {attempt} from './errors.js';
import {display} from './json.js';

const MAX_ROWS = 100;
const MAX_NODES = 300;
const MAX_EDGES = 1000;
const NEIGHBOURS_PER_CLICK = 25;

/** Nodes and edges, as a drawing in which a click on a node adds its neighbours. */
export class ResultGraph {
  #canvas = element('div', {className: 'drawing', role: 'img', ariaLabel: 'The rows as a graph'});
  #footer = element('div', {className: 'bar'});
  #fill;
  #drawing;

  pane = element('div', {className: 'pane'}, this.#canvas, this.#footer);

  /** A drawing of a procedure's rows, if they name nodes. */
  static ofRows(columns, rows) {
    if (!['label', 'key', 'nodeId'].every(name => columns.includes(name))) return undefined;
    const isPath = columns.includes('edge') && !columns.includes('fromNodeId');
    return new ResultGraph(graph => {
      const first = rows.slice(0, MAX_ROWS);
      graph.#add(isPath ? first.map((row, i) => ({...row, fromNodeId: first[i - 1]?.nodeId})) : first);
      return first.length < rows.length ? `The first ${MAX_ROWS} rows. ` : '';
    });
  }

  /** A drawing of a query's nodes and edges. An end that the query did not return is grey. */
  static ofEntities({nodes, edges}) {
    return new ResultGraph(graph => {
      const first = nodes.slice(0, MAX_ROWS);
      graph.#add(first.map(node => ({nodeId: node.id, label: node.labels[0] ?? 'no label', key: caption(node)})));
      const drawn = new Set(first.map(node => node.id));
      const room = first.length < nodes.length ? 0 : MAX_ROWS;
      let count = 0;
      for (const edge of edges) {
        const missing = [edge.source, edge.target].filter(id => !drawn.has(id));
        if (count === MAX_EDGES || (missing.length && drawn.size + missing.length > room)) continue;
        missing.forEach(id => drawn.add(id));
        const [source, target] = [edge.source, edge.target].map(id => graph.#node(id, {x: 0, y: 0}, '').id());
        graph.#drawing.add({data: {id: `edge ${edge.id}`, source, target, caption: edge.type}});
        count++;
      }
      return first.length < nodes.length || count < edges.length ? 'The result has more. ' : '';
    });
  }

  /** `fill` adds the first elements, and returns a remark on what it left out. */
  constructor(fill) {
    this.#fill = fill;
  }

  /** Draws the rows, the first time that the pane is visible. */
  draw() {
    if (this.#drawing) return;
    this.#drawing = newDrawing(this.#canvas).on('tap', 'node', ({target}) => attempt(() => this.#expand(target)));
    const cut = this.#fill(this);
    arrange(this.#drawing, {name: 'grid'});
    if (this.#drawing.edges().nonempty()) arrange(this.#drawing);
    this.#report(`${cut}Click a node to add its neighbours.`);
  }

  destroy() {
    this.#drawing?.destroy();
  }

  async #expand(node) {
    if (this.#drawing.nodes().length >= MAX_NODES) {
      throw new Error(`The drawing is full, at ${MAX_NODES} nodes. Run a query or a procedure to start another.`);
    }
    const shown = node.data('shown') ?? 0;
    const limit = shown + NEIGHBOURS_PER_CLICK;
    const found = await call('neighbours', {nodeId: node.id(), limit: limit + 1});
    if (this.#drawing.destroyed()) return;
    const rows = found.slice(0, limit);
    this.#add(rows, node.position());
    node.data('shown', rows.length).addClass('expanded');
    arrange(this.#drawing);
    const more = found.length > limit ? ' so far. Click it again for more' : '';
    this.#report(`${node.data('caption')}: ${counted(rows.length, 'neighbour')}${more}.`);
  }

  #add(rows, near = {x: 0, y: 0}) {
    rows.forEach(({nodeId, label, key}, i) => {
      const position = {x: near.x + 120 * Math.cos(i), y: near.y + 120 * Math.sin(i)};
      const node = this.#node(nodeId, position);
      if (node.data('label') === undefined) node.data({label, colour: colour(label), caption: key == null ? label : display(key)});
    });
    for (const row of rows) {
      if (row.edge != null && row.fromNodeId != null) this.#edge(row, near);
    }
  }

  // The start of a search has no row of its own, so it is grey until a row names it.
  #node(id, position, name = 'start') {
    const known = this.#drawing.getElementById(String(id));
    return known.nonempty() ? known : this.#drawing.add({data: {id: String(id), caption: name, colour: '#94a3b8'}, position: {...position}});
  }

  #edge({nodeId, fromNodeId, edge, direction}, near) {
    const way = direction?.toLowerCase();
    const ends = [this.#node(fromNodeId, near), this.#node(nodeId, near)];
    if (way === 'in') ends.reverse();
    const [source, target] = ends;
    const known = way === 'both' ? source.edgesWith(target) : source.edgesTo(target);
    if (known.some(other => other.data('caption') === edge)) return;
    this.#drawing.add({data: {source: source.id(), target: target.id(), caption: edge, undirected: way === 'both'}});
  }

  #report(message) {
    const labels = new Set(this.#drawing.nodes('[label]').map(node => node.data('label')));
    const size = `${counted(this.#drawing.nodes().length, 'node')}, ${counted(this.#drawing.edges().length, 'edge')}`;
    this.#footer.replaceChildren(...[...labels].map(label => element('span', {}, dot(label), ' ', label)), muted(`${size}. ${message}`));
  }
}
