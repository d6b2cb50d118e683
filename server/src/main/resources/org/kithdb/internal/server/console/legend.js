import {mainLabel} from './captions.js';
import {labelChip, labelName} from './colours.js';
import {box, button, element, figure, muted, offer} from './dom.js';

/**
 * A drawing's labels and types with their counts, where captions are chosen and whole kinds are hidden.
 * @param {GraphNode[]} nodes
 * @param {GraphEdge[]} edges
 * @param {import('./captions.js').Captions} captions
 * @param {{undirected: string[], hide: (entities: (GraphNode | GraphEdge)[]) => void, recaption: () => void}} drawing
 */
export function legend(nodes, edges, captions, {undirected, hide, recaption}) {
  /** @param {Child} title @param {string} name @param {(GraphNode | GraphEdge)[]} members @param {Child} [control] */
  const entry = (title, name, members, control) =>
    box(
      'bar',
      title,
      muted(figure(members.length)),
      control,
      button('×', () => hide(members), {className: 'quiet', ariaLabel: `Hide ${name}`, title: 'Hide them'}),
    );

  /** @param {string} label @param {GraphNode[]} members */
  function captionMenu(label, members) {
    const keys = [...new Set(members.flatMap(node => Object.keys(node.properties)))].sort();
    const menu = element('select', {ariaLabel: `Caption of ${labelName(label)}`});
    menu.addEventListener('change', () => {
      captions.choose(label, menu.value);
      recaption();
    });
    return offer(menu, [['', 'Caption…'], ...keys.map(key => [key])], captions.propertyOf(label));
  }

  return box(
    'stack',
    ...[...Map.groupBy(nodes, mainLabel)].map(([label, members]) =>
      entry(labelChip(label), labelName(label), members, captionMenu(label, members)),
    ),
    ...[...Map.groupBy(edges, edge => edge.type)].map(([type, members]) =>
      entry(element('span', {className: 'chip'}, `${undirected.includes(type) ? '–' : '→'} ${type}`), type, members),
    ),
  );
}
