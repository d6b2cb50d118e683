import {element, muted} from './dom.js';
import {arrange, colour, dot, newDrawing} from './drawing.js';

/** The schema as a list of tables beside a picture, where a click opens a table's entry. */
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

  show({nodes, edges}) {
    this.#drawing.elements().remove();
    this.#list.replaceChildren(
      element('h2', {}, nodes.length ? 'Nodes' : 'No tables yet'), ...nodes.map(table => this.#addNodes(table)),
      element('h2', {hidden: !edges.length}, 'Edges'), ...edges.map(table => this.#addEdges(table)));
    // A circle keeps the nodes apart for the forces to start from.
    arrange(this.#drawing, {name: 'circle'});
    arrange(this.#drawing, {idealEdgeLength: 170, nodeRepulsion: 4_000_000});
  }

  #addNodes(table) {
    const {label, key, labels} = table;
    const notes = [key && `Key: ${key}`, labels.length && `Labels: ${labels.join(', ')}`];
    const listed = entry([dot(label), shown(label)], notes, table);
    this.#drawing.add({data: {id: label, caption: shown(label), colour: colour(label)}}).scratch('_entry', listed);
    return listed;
  }

  #addEdges(table) {
    const {type, source, target, undirected, single} = table;
    const ends = muted(element('small', {}, `${shown(source)} ${undirected ? '–' : '→'} ${shown(target)}`));
    const title = element('span', {}, type, element('br'), ends);
    const listed = entry([title], [single && `At most one for each ${shown(source)}`], table);
    this.#drawing.add({data: {source, target, undirected, caption: type}}).scratch('_entry', listed);
    return listed;
  }
}

function shown(label) {
  return label === '_' ? '(no label)' : label;
}

function entry(title, notes, {count, properties}) {
  return element('details', {},
    element('summary', {}, ...title, muted(count.toLocaleString('en'))),
    ...notes.filter(Boolean).map(note => element('p', {className: 'muted'}, note)),
    properties.length
      ? element('dl', {}, ...properties.flatMap(({name, type}) => [element('dt', {}, name), element('dd', {}, type)]))
      : element('p', {className: 'muted'}, 'No properties'));
}
