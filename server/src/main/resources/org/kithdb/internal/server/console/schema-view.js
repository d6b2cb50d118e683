import {element, muted} from './dom.js';
import {arrange, colour, dot, newDrawing} from './drawing.js';

/** More than these make a picture slow to lay out, and impossible to read. */
const MOST_DRAWN = 100;

/** The labels and types as a list beside a picture, where a click opens an entry. */
export class SchemaView {
  #list;
  #drawing;

  constructor(list, picture) {
    this.#list = list;
    this.#drawing = newDrawing(picture).on('tap', 'node, edge', ({target}) => {
      const clicked = target.scratch('_entry');
      for (const other of list.querySelectorAll('details')) other.open = other === clicked;
      clicked.scrollIntoView({block: 'nearest'});
    });
  }

  show({nodes, edges, unlistedLabels, unlistedTypes}) {
    this.#drawing.elements().remove();
    this.#list.replaceChildren(
      element('h2', {}, nodes.length ? 'Nodes' : 'No nodes yet'), ...nodes.map(kind => this.#addNodes(kind)),
      ...rest(unlistedLabels, 'labels'),
      element('h2', {hidden: !edges.length}, 'Edges'), ...edges.map(kind => this.#addEdges(kind)),
      ...rest(unlistedTypes, 'types'));
    // A circle keeps the nodes apart for the forces to start from.
    arrange(this.#drawing, {name: 'circle'});
    arrange(this.#drawing, {idealEdgeLength: 170, nodeRepulsion: 4_000_000});
  }

  #addNodes(kind) {
    const {label, key, labels} = kind;
    const notes = [key && `Key: ${key}`, labels.length && `Labels: ${labels.join(', ')}`];
    const listed = entry([dot(label), shown(label)], notes, kind);
    if (this.#drawing.nodes().length < MOST_DRAWN) {
      this.#drawing.add({data: {id: idOf(label), caption: shown(label), colour: colour(label)}}).scratch('_entry', listed);
    }
    return listed;
  }

  #addEdges(kind) {
    const {type, source, target, undirected, single} = kind;
    if (source === null) return entry([type], [], kind);
    const ends = muted(element('small', {}, `${shown(source)} ${undirected ? '–' : '→'} ${shown(target)}`));
    const title = element('span', {}, type, element('br'), ends);
    const listed = entry([title], [single && `At most one for each ${shown(source)}`], kind);
    if ([source, target].every(end => this.#drawing.hasElementWithId(idOf(end)))) {
      this.#drawing.add({data: {source: idOf(source), target: idOf(target), undirected, caption: type}}).scratch('_entry', listed);
    }
    return listed;
  }
}

function shown(label) {
  return label || '(no label)';
}

/** An element's id cannot be empty, as the name of no label is. */
function idOf(label) {
  return `:${label}`;
}

function rest(count, noun) {
  return count ? [element('p', {className: 'muted'}, `Rarer ${noun}, not listed: ${count.toLocaleString('en')}`)] : [];
}

function entry(title, notes, {count, properties}) {
  return element('details', {},
    element('summary', {}, ...title, muted(count.toLocaleString('en'))),
    ...notes.filter(Boolean).map(note => element('p', {className: 'muted'}, note)),
    properties.length
      ? element('dl', {}, ...properties.flatMap(({name, type}) => [element('dt', {}, name), element('dd', {}, type)]))
      : element('p', {className: 'muted'}, 'No properties'));
}
