import {mainLabel} from './captions.js';
import {colour} from './colours.js';
import {isNode} from './cypher-values.js';
import {box, button, checkbox, counted, element, figure, fill} from './dom.js';
import {Drawing} from './drawing.js';
import {inspector} from './inspector.js';
import {legend} from './legend.js';
import {Notice} from './notice.js';
import {Subgraph} from './subgraph.js';

const LINK_LENGTH = 130;
const LARGE_NODES = 300;

/** Nodes and edges may have the same ids, and a drawing's elements may not. @param {GraphNode | GraphEdge} entity */
const keyOf = entity => `${isNode(entity) ? 'n' : 'e'}${entity.id}`;

/** A result as a drawing, which grows as it is explored, beside an inspector and a legend. */
export class GraphView {
  #graph = new Subgraph();
  #canvas = Drawing.container('The result as a graph');
  #inspector = element('section', {className: 'inspector', ariaLabel: 'Inspector', ariaLive: 'polite'});
  #legend = element('section', {className: 'legend', ariaLabel: 'Legend'});
  #status = element('div', {className: 'bar status', role: 'status'});
  #clickExpands = element('input', {type: 'checkbox', checked: true});
  #notice = new Notice();
  #seed;
  #undirected;
  #captions;

  /** @type {Drawing | undefined} */
  #drawing;

  /** Changes run one after another, so that each knows what the last has added. */
  #changes = Promise.resolve();

  /** What the result itself had beyond the drawing. */
  #leftOut = '';

  /**
   * @param {Seed} seed
   * @param {string[]} undirected the types whose edges have no direction
   * @param {import('./captions.js').Captions} captions
   */
  constructor(seed, undirected, captions) {
    this.#seed = seed;
    this.#undirected = undirected;
    this.#captions = captions;
    const options = element(
      'section',
      {},
      checkbox('A click adds neighbours', this.#clickExpands),
      button('Join the drawn nodes', () => this.#change(() => this.#graph.join()), {
        title: 'Add every edge between them',
      }),
    );
    this.element = box(
      'graph',
      box('column', this.#notice.element, box('stage', this.#canvas), this.#status),
      element('aside', {}, this.#inspector, this.#legend, options),
    );
  }

  /** Draws the result, the first time that it is in sight. */
  draw() {
    if (this.#drawing) return;
    const {nodes, edges, ids} = this.#seed;
    const isLarge = nodes.length + edges.length + ids.length > LARGE_NODES;
    const drawing = new Drawing(this.#canvas, {linkLength: isLarge ? LINK_LENGTH / 2 : LINK_LENGTH, isLarge});
    this.#drawing = drawing;
    this.#canvas.after(drawing.controls());
    drawing.cy
      .on('select', ({target}) => this.#inspect(target.data('entity')))
      .on('unselect', () => drawing.cy.$(':selected').empty() && fill(this.#inspector))
      .on('tap', 'node', ({target}) => this.#clickExpands.checked && this.#expand(target.data('entity')))
      .on('explore', 'node', ({target}) => this.#expand(target.data('entity')))
      .on('dismiss', ({target}) => this.#hide([target.data('entity')]));
    this.#change(async () => {
      this.#leftOut = await this.#graph.start(this.#seed);
      return '';
    });
  }

  destroy() {
    this.#drawing?.destroy();
  }

  /** @param {GraphNode} node @param {Via} [via] */
  #expand(node, via) {
    this.#change(() => this.#graph.expand(node, via), node);
  }

  /** @param {(GraphNode | GraphEdge)[]} entities */
  #hide(entities) {
    this.#canvas.focus();
    this.#change(() => {
      for (const entity of entities) this.#graph.hidden.add(entity);
    });
  }

  /**
   * Changes the subgraph, and then the drawing to match it.
   * @param {() => Promise<string> | void} change returns a remark
   * @param {GraphNode} [origin] the node from which new ones spread
   */
  #change(change, origin) {
    this.#changes = this.#changes.then(async () => {
      this.#notice.clear();
      this.#canvas.ariaBusy = 'true';
      let remark = '';
      try {
        remark = (await change()) ?? '';
      } catch (failure) {
        this.#notice.show(failure, () => this.#change(change, origin));
      }
      if (!this.#drawing || this.#drawing.cy.destroyed()) return;
      await this.#redraw(this.#drawing, origin);
      this.#describe(remark);
      this.#canvas.ariaBusy = 'false';
    });
  }

  /** @param {Drawing} drawing @param {GraphNode} [origin] */
  async #redraw(drawing, origin) {
    const {cy} = drawing;
    const nodes = this.#graph.nodes();
    const edges = this.#graph.edges();
    const shown = new Set([...nodes, ...edges]);
    cy.elements()
      .filter(drawn => !shown.has(drawn.data('entity')))
      .unselect()
      .remove();

    /** @param {GraphNode | GraphEdge} entity */
    const isNew = entity => !cy.hasElementWithId(keyOf(entity));
    const centre = (origin && cy.getElementById(keyOf(origin)).position()) ?? {x: 0, y: 0};
    const added = cy.add([
      ...nodes.filter(isNew).map((node, i) => ({
        data: {id: keyOf(node), entity: node, caption: this.#captions.of(node), colour: colour(mainLabel(node))},
        position: {x: centre.x + LINK_LENGTH * Math.cos(i), y: centre.y + LINK_LENGTH * Math.sin(i)},
      })),
      ...edges.filter(isNew).map(edge => ({
        data: {
          id: keyOf(edge),
          entity: edge,
          caption: edge.type,
          source: `n${edge.source}`,
          target: `n${edge.target}`,
          undirected: this.#undirected.includes(edge.type),
        },
      })),
    ]);
    if (added.nodes().nonempty()) await drawing.arrange(added.nodes());
  }

  /** @param {string} remark */
  #describe(remark) {
    const nodes = this.#graph.nodes();
    const edges = this.#graph.edges();
    const {hidden} = this.#graph;
    const omissions = `${this.#leftOut} ${remark}`.trim();
    fill(
      this.#status,
      element('span', {}, `${counted(nodes.length, 'node')}, ${counted(edges.length, 'edge')}.`),
      omissions !== '' && element('strong', {}, omissions),
      hidden.size > 0 && button(`Show ${figure(hidden.size)} hidden`, () => this.#change(() => hidden.clear())),
    );
    fill(
      this.#legend,
      legend(nodes, edges, this.#captions, {
        undirected: this.#undirected,
        hide: entities => this.#hide(entities),
        recaption: () => this.#recaption(),
      }),
    );
  }

  #recaption() {
    const cy = this.#drawing?.cy;
    cy?.batch(() => {
      for (const drawn of cy.nodes().toArray()) drawn.data('caption', this.#captions.of(drawn.data('entity')));
    });
  }

  /** @param {GraphNode | GraphEdge} entity */
  #inspect(entity) {
    /** @param {Id} id */
    const captionOf = id => this.#drawing?.cy.getElementById(`n${id}`).data('caption');
    fill(
      this.#inspector,
      inspector(entity, {
        undirected: this.#undirected,
        captionOf,
        expand: (node, via) => this.#expand(node, via),
        hide: () => this.#hide([entity]),
      }),
    );
  }
}
