import {colour, labelChip, labelName} from './colours.js';
import {box, button, definitions, element, figure, fill, muted} from './dom.js';
import {Drawing} from './drawing.js';
import {stringify} from './json.js';
import {sampleEdges, sampleNodes} from './samples.js';
import {searchForm} from './search-form.js';

/** More labels than these make a picture that nobody can read. */
const MOST_DRAWN = 100;

/** An element's id cannot be empty, as the name of no label is. @param {string | null} label */
const idOf = label => `:${label}`;

/** The labels and types as a list beside a picture, with ways from them to the nodes. */
export class SchemaPage {
  #list = element('aside', {className: 'card'});
  #canvas = Drawing.container('The schema');
  #omission = element('p', {className: 'note', hidden: true}, `Only the ${MOST_DRAWN} commonest labels are drawn.`);
  #catalog;
  #run;

  /** @type {Drawing | undefined} */
  #drawing;

  /** The schema that is shown, as text. */
  #shown = '';

  /** @param {import('./catalog.js').Catalog} catalog @param {(statement: Statement) => void} run */
  constructor(catalog, run) {
    this.#catalog = catalog;
    this.#run = run;
    this.element = element(
      'section',
      {id: 'schema-page', className: 'page', ariaLabel: 'Schema'},
      this.#list,
      box(
        'column',
        box('card', searchForm(catalog, run)),
        box('card result', this.#omission, box('stage', this.#canvas)),
      ),
    );
    catalog.onSchema(schema => !this.element.hidden && this.#show(schema));
  }

  enter() {
    this.#catalog.refresh();
  }

  /** @param {Schema} schema */
  #show(schema) {
    if (this.#shown === stringify(schema)) return;
    this.#shown = stringify(schema);
    const nodes = schema.nodes.map(kind => ({kind, entry: this.#nodeEntry(kind)}));
    const edges = schema.edges.map(kind => ({kind, entry: this.#edgeEntry(kind)}));
    fill(
      this.#list,
      element('h2', {}, nodes.length ? 'Nodes' : 'No nodes yet'),
      ...nodes.map(it => it.entry),
      unlisted(schema.unlistedLabels, 'labels'),
      edges.length > 0 && element('h2', {}, 'Edges'),
      ...edges.map(it => it.entry),
      unlisted(schema.unlistedTypes, 'types'),
    );

    this.#drawing ??= this.#newDrawing();
    const {cy} = this.#drawing;
    cy.elements().remove();
    const drawn = nodes.toSorted((a, b) => b.kind.count - a.kind.count).slice(0, MOST_DRAWN);
    this.#omission.hidden = drawn.length === nodes.length;
    cy.add(
      drawn.map(({kind: {label}, entry}) => ({
        data: {id: idOf(label), caption: labelName(label), colour: colour(label), entry},
      })),
    );
    cy.add(
      edges
        .filter(({kind}) => [kind.source, kind.target].every(end => end !== null && cy.hasElementWithId(idOf(end))))
        .map(({kind: {source, target, type, undirected}, entry}) => ({
          data: {source: idOf(source), target: idOf(target), caption: type, undirected, entry},
        })),
    );
    this.#drawing.arrange();
  }

  #newDrawing() {
    const drawing = new Drawing(this.#canvas, {linkLength: 200});
    this.#canvas.after(drawing.controls());
    drawing.cy
      .on('select', ({target}) => {
        for (const entry of this.#list.querySelectorAll('details')) entry.open = entry === target.data('entry');
        target.data('entry').scrollIntoView({block: 'nearest'});
      })
      .on('dbltap explore', 'node, edge', ({target}) => target.data('entry').querySelector('button').click());
    return drawing;
  }

  /** @param {NodeKind} kind */
  #nodeEntry(kind) {
    const notes = [
      kind.key !== null && `Key: ${kind.key}`,
      kind.labels.length > 0 && `Other labels: ${kind.labels.join(', ')}`,
    ];
    return entry(labelChip(kind.label), notes, kind, () => this.#run(sampleNodes(kind.label)));
  }

  /** @param {EdgeKind} kind */
  #edgeEntry(kind) {
    const {type, source, target, undirected, single} = kind;
    const ends =
      source !== null &&
      target !== null &&
      element('small', {}, `${labelName(source)} ${undirected ? '–' : '→'} ${labelName(target)}`);
    return entry(element('span', {}, type, ends), [single && 'At most one for each source'], kind, () =>
      this.#run(sampleEdges(kind)),
    );
  }
}

/** @param {number} count @param {string} plural */
const unlisted = (count, plural) =>
  count > 0 && element('p', {className: 'muted'}, `Rarer ${plural}, not listed: ${figure(count)}`);

/** @param {Child} title @param {(string | false)[]} notes @param {NodeKind | EdgeKind} kind @param {() => void} showSample */
function entry(title, notes, {count, properties}, showSample) {
  return element(
    'details',
    {className: 'kind'},
    element('summary', {}, title, muted(figure(count))),
    box(
      'stack',
      ...notes.map(note => note && muted(note)),
      properties.length ? definitions(properties.map(({name, type}) => [name, type])) : muted('No properties'),
      button('Show a sample', showSample),
    ),
  );
}
