// What the pictures of the schema and of results share: colours, style and layout.
import {element} from './dom.js';

const PALETTE = ['#6366f1', '#f59e0b', '#10b981', '#ec4899', '#0ea5e9', '#84cc16',
  '#ef4444', '#c084fc', '#14b8a6', '#a16207', '#64748b', '#f97316'];
const colours = new Map();

const STYLE = [
  {selector: 'node', style: {
    'label': 'data(caption)', 'background-color': 'data(colour)', 'width': 36, 'height': 36,
    'color': '#1f2937', 'font-size': 16, 'text-valign': 'bottom', 'text-margin-y': 4,
    'text-wrap': 'ellipsis', 'text-max-width': 160, 'text-outline-color': 'white', 'text-outline-width': 2,
  }},
  {selector: 'node.expanded', style: {'border-width': 3, 'border-color': '#1f2937'}},
  {selector: 'edge', style: {
    'label': 'data(caption)', 'curve-style': 'bezier', 'control-point-step-size': 50, 'width': 1.5,
    'line-color': '#cbd5e1', 'target-arrow-color': '#94a3b8', 'color': '#64748b', 'font-size': 11,
    'text-rotation': 'autorotate', 'text-outline-color': 'white', 'text-outline-width': 2,
    'min-zoomed-font-size': 6,
  }},
  {selector: 'edge[!undirected]', style: {'target-arrow-shape': 'triangle'}},
  {selector: 'edge:selected', style: {'line-color': '#4f46e5', 'color': '#4f46e5', 'z-index': 1}},
];

/** A label's colour, which is the same in every picture. */
export function colour(label) {
  if (!colours.has(label)) colours.set(label, PALETTE[colours.size % PALETTE.length]);
  return colours.get(label);
}

export function dot(label) {
  const mark = element('span', {className: 'dot'});
  mark.style.background = colour(label);
  return mark;
}

export const newDrawing = container => cytoscape({container, style: STYLE, minZoom: 0.1, maxZoom: 1.5});

/** Lays a drawing out, starting from where its nodes are. Its container must be visible. */
export function arrange(drawing, options = {}) {
  drawing.resize();
  drawing.layout({
    name: 'cose', animate: false, padding: 40, initialTemp: 200, numIter: 550, componentSpacing: 70,
    idealEdgeLength: 110, nodeRepulsion: 400_000, nodeDimensionsIncludeLabels: true, ...options,
  }).run();
}
