import {figure} from './dom.js';
import {edgesBetween, neighbours, nodesById} from './exploration.js';

const MOST_NODES = 2000;
const MOST_EDGES = 6000;
const NEIGHBOURS_AT_A_TIME = 100;

/** The part of the graph that a drawing shows. Each way to grow it returns a sentence on what it left out, if anything. */
export class Subgraph {
  /** @type {Map<Id, GraphNode>} */
  #nodes = new Map();

  /** @type {Map<Id, GraphEdge>} */
  #edges = new Map();

  /** @type {Set<GraphNode | GraphEdge>} */
  hidden = new Set();

  /** The nodes that are not hidden. */
  nodes() {
    return [...this.#nodes.values()].filter(node => !this.hidden.has(node));
  }

  /** The edges that are not hidden, and have no hidden end. */
  edges() {
    const shown = new Set(this.nodes().map(node => node.id));
    return [...this.#edges.values()].filter(
      edge => !this.hidden.has(edge) && shown.has(edge.source) && shown.has(edge.target),
    );
  }

  /** Takes a result's nodes and edges. If it has no edges, it takes those between its nodes. @param {Seed} seed */
  async start({nodes, edges, ids}) {
    const wanted = [
      ...new Set([...nodes.map(node => node.id), ...edges.flatMap(edge => [edge.source, edge.target]), ...ids]),
    ];
    const taken = wanted.slice(0, MOST_NODES);
    this.#add(nodes.slice(0, MOST_NODES));
    this.#add(await nodesById(taken.filter(id => !this.#nodes.has(id))));
    const drawable = edges.filter(edge => this.#nodes.has(edge.source) && this.#nodes.has(edge.target));
    for (const edge of drawable.slice(0, MOST_EDGES)) this.#edges.set(edge.id, edge);
    return sentences(
      this.#nodes.size < wanted.length &&
        `Only ${figure(this.#nodes.size)} of the result's ${figure(wanted.length)} nodes are drawn.`,
      this.#edges.size < edges.length &&
        `Only ${figure(this.#edges.size)} of its ${figure(edges.length)} edges are drawn.`,
      edges.length === 0 && (await this.join()),
    );
  }

  /** Adds more of a node's neighbours, with their edges to all that is shown. @param {GraphNode} node @param {Via} [via] */
  async expand({id}, via) {
    const room = Math.max(0, Math.min(NEIGHBOURS_AT_A_TIME, MOST_NODES - this.nodes().length));
    const found = await neighbours({id, known: [...this.#nodes.keys()], limit: room + 1}, via);
    const added = found.slice(0, room);
    this.#add(added);
    const more =
      room < NEIGHBOURS_AT_A_TIME
        ? `It has more neighbours, but a drawing holds ${figure(MOST_NODES)} nodes. Hide some.`
        : 'It has more neighbours. Expand it again for the next ones.';
    return sentences(found.length > room && more, await this.join([id, ...added.map(node => node.id)]));
  }

  /** Adds the edges between some nodes, or any, and all that are shown. @param {Id[]} [some] */
  async join(some) {
    const others = this.nodes().map(node => node.id);
    const room = Math.max(0, MOST_EDGES - this.edges().length);
    const found = await edgesBetween({some: some ?? others, others, known: [...this.#edges.keys()], limit: room + 1});
    for (const edge of found.slice(0, room)) this.#edges.set(edge.id, edge);
    return sentences(found.length > room && `Some edges are left out, since a drawing holds ${figure(MOST_EDGES)}.`);
  }

  /** @param {GraphNode[]} nodes */
  #add(nodes) {
    for (const node of nodes) this.#nodes.set(node.id, node);
  }
}

/** @param {...(string | false)} parts */
const sentences = (...parts) => parts.filter(Boolean).join(' ');
