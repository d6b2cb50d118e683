import {labelChip} from './colours.js';
import {display, isNode} from './cypher-values.js';
import {box, button, definitions, element, figure, fill, muted} from './dom.js';
import {degrees} from './exploration.js';
import {Notice} from './notice.js';

const SIGNS = {out: '→', in: '←', both: '–'};

/**
 * All that is known of a node or an edge, and what can be done with it.
 * @param {GraphNode | GraphEdge} entity
 * @param {{
 *   undirected: string[],
 *   captionOf: (node: Id) => string,
 *   expand: (node: GraphNode, via?: Via) => void,
 *   hide: () => void,
 * }} drawing
 */
export function inspector(entity, {undirected, captionOf, expand, hide}) {
  const properties = Object.entries(entity.properties);
  const title = isNode(entity) ? captionOf(entity.id) : entity.type;
  const kind = isNode(entity)
    ? entity.labels.map(labelChip)
    : [
        `${captionOf(entity.source)} ${undirected.includes(entity.type) ? SIGNS.both : SIGNS.out} ${captionOf(entity.target)}`,
      ];
  return box(
    'stack',
    box('bar', element('h2', {}, title), button('Hide', hide, {className: 'quiet'})),
    box('bar', ...kind, muted(`internal id ${entity.id}`)),
    properties.length ? definitions(properties.map(([key, value]) => [key, display(value)])) : muted('No properties'),
    isNode(entity) && expansions(entity, undirected, expand),
  );
}

/**
 * A button for each type and direction of a node's edges.
 * @param {GraphNode} node
 * @param {string[]} undirected
 * @param {(node: GraphNode, via?: Via) => void} expand
 */
function expansions(node, undirected, expand) {
  const buttons = box('bar expansions');
  const notice = new Notice();
  notice.load(async () => {
    const kinds = await degrees(node.id, undirected);
    fill(
      buttons,
      kinds.length ? button('All', () => expand(node)) : muted('It has no edges.'),
      ...kinds.map(via =>
        button(`${SIGNS[via.direction]} ${via.type} (${figure(via.count)})`, () => expand(node, via)),
      ),
    );
  });
  return box('stack', element('h3', {}, 'Expand'), buttons, notice.element);
}
