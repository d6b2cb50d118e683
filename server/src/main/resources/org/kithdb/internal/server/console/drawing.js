import cytoscape from 'cytoscape';
import {box, button, element} from './dom.js';
import {download} from './downloads.js';
import {drawingStyle} from './drawing-style.js';
import {settle} from './layout.js';
import {theme} from './theme.js';

const ZOOM_STEP = 1.3;
const MOST_FITTED_ZOOM = 1.3;
const MARGIN = 40;
const PICTURE_PIXELS = 4000;

/** Nodes and edges on a canvas, which can be laid out, zoomed, saved and walked by keyboard. */
export class Drawing {
  #lifetime = new AbortController();
  #linkLength;
  #layouts = 0;

  /** @param {HTMLElement} container @param {{linkLength: number, isLarge?: boolean}} options */
  constructor(container, {linkLength, isLarge = false}) {
    this.container = container;
    this.#linkLength = linkLength;
    // A large drawing moves as a picture of itself, and is drawn again when it rests.
    this.cy = cytoscape({
      container,
      style: drawingStyle(container),
      minZoom: 0.02,
      maxZoom: 4,
      boxSelectionEnabled: false,
      textureOnViewport: isLarge,
    });
    const {signal} = this.#lifetime;
    theme.addEventListener('change', () => this.cy.style(drawingStyle(container)), {signal});
    container.addEventListener('keydown', event => this.#press(event), {signal});
    container.addEventListener('pointerdown', () => container.focus({preventScroll: true}), {signal});

    // What was laid out on a hidden page had no room to be fitted to.
    let wasHidden = container.clientWidth === 0;
    const sizes = new ResizeObserver(() => {
      if (wasHidden) this.fit();
      wasHidden = container.clientWidth === 0;
    });
    sizes.observe(container);
    signal.addEventListener('abort', () => sizes.disconnect());
  }

  /** @param {string} name */
  static container(name) {
    return element('div', {
      className: 'drawing',
      tabIndex: 0,
      role: 'application',
      ariaLabel: `${name}. The left and right arrows select nodes, and up and down their edges.`,
    });
  }

  controls() {
    return box(
      'controls',
      button('+', () => this.#zoom(ZOOM_STEP), {ariaLabel: 'Zoom in', title: 'Zoom in (+)'}),
      button('−', () => this.#zoom(1 / ZOOM_STEP), {ariaLabel: 'Zoom out', title: 'Zoom out (-)'}),
      button('Fit', () => this.fit(), {title: 'Show it all (0)'}),
      button('Arrange', () => this.arrange()),
      button('PNG', () => this.#save(), {title: 'Download a picture'}),
    );
  }

  /** Lays out some nodes, while the others stay where they are. @param {cytoscape.NodeCollection} moving */
  async arrange(moving = this.cy.nodes()) {
    const layout = ++this.#layouts;
    const isWanted = () => layout === this.#layouts && !this.cy.destroyed();
    const startsAfresh = moving.length === this.cy.nodes().length;
    /** @type {import('./layout.js').Body[]} */
    const bodies = this.cy.nodes().map(node => {
      const {x, y} = node.position();
      if (startsAfresh) return {id: node.id()};
      return moving.has(node) ? {id: node.id(), x, y} : {id: node.id(), fx: x, fy: y};
    });
    const links = this.cy.edges().map(edge => ({source: edge.source().id(), target: edge.target().id()}));
    this.container.ariaBusy = 'true';
    await settle(bodies, links, this.#linkLength, isWanted);
    if (!isWanted()) return;
    this.cy.batch(() => {
      for (const {id, x = 0, y = 0} of bodies) this.cy.getElementById(id).position({x, y});
    });
    this.fit();
    this.container.ariaBusy = 'false';
  }

  fit() {
    this.cy.resize().fit(undefined, MARGIN);
    if (this.cy.zoom() > MOST_FITTED_ZOOM) this.cy.zoom(MOST_FITTED_ZOOM).center();
  }

  destroy() {
    this.#lifetime.abort();
    this.cy.destroy();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const selected = this.cy.$(':selected');
    const edges = (selected.nodes().nonempty() ? selected.nodes() : this.#walkedFrom).connectedEdges();
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      '+': () => this.#zoom(ZOOM_STEP),
      '=': () => this.#zoom(ZOOM_STEP),
      '-': () => this.#zoom(1 / ZOOM_STEP),
      0: () => this.fit(),
      ArrowRight: () => this.#step(this.cy.nodes().toArray(), 1),
      ArrowLeft: () => this.#step(this.cy.nodes().toArray(), -1),
      ArrowDown: () => this.#step(edges.toArray(), 1),
      ArrowUp: () => this.#step(edges.toArray(), -1),
      Enter: () => selected.emit('explore'),
      Delete: () => selected.emit('dismiss'),
      Backspace: () => selected.emit('dismiss'),
      Escape: () => selected.unselect(),
    };
    const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : actions[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  /** The node whose edges the arrows go through. */
  get #walkedFrom() {
    return this.cy.nodes('.walked');
  }

  /** Selects the next or the previous of some elements. @param {cytoscape.SingularElementArgument[]} elements @param {number} step */
  #step(elements, step) {
    const current = elements.findIndex(it => it.selected());
    const next = elements.at(current < 0 ? Math.min(0, step) : (current + step) % elements.length);
    if (!next) return;
    const node = this.cy.nodes(':selected');
    if (node.nonempty()) {
      this.#walkedFrom.removeClass('walked');
      node.addClass('walked');
    }
    this.cy.$(':selected').unselect();
    next.select();
    const {x1, y1, x2, y2} = next.renderedBoundingBox();
    if (x1 < 0 || y1 < 0 || x2 > this.cy.width() || y2 > this.cy.height()) this.cy.center(next);
  }

  /** @param {number} factor */
  #zoom(factor) {
    this.cy.zoom({level: this.cy.zoom() * factor, renderedPosition: {x: this.cy.width() / 2, y: this.cy.height() / 2}});
  }

  #save() {
    const {w, h} = this.cy.elements().boundingBox();
    const scale = Math.min(2, PICTURE_PIXELS / Math.max(w, h));
    download(
      'graph.png',
      this.cy.png({output: 'blob', full: true, scale, bg: getComputedStyle(this.container).backgroundColor}),
    );
  }
}
