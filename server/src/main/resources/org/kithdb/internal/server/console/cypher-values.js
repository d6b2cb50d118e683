// The nodes, edges and paths among a query's values, which JSON gives as objects of fixed shapes.
import {display, stringify} from './json.js';

const isObject = value => typeof value === 'object' && value !== null && !JSON.isRawJSON(value);
const hasShape = (value, ...keys) =>
  isObject(value) && keys.every(key => Object.hasOwn(value, key)) && Object.keys(value).length === keys.length;
const isId = value => Number.isInteger(value) || typeof value === 'bigint';

const isNode = value => hasShape(value, 'id', 'labels', 'properties') && isId(value.id) && isObject(value.properties)
  && Array.isArray(value.labels) && value.labels.every(label => typeof label === 'string');
const isEdge = value => hasShape(value, 'id', 'type', 'source', 'target', 'properties')
  && [value.id, value.source, value.target].every(isId) && typeof value.type === 'string' && isObject(value.properties);
const isPath = value => hasShape(value, 'nodes', 'edges') && Array.isArray(value.nodes) && Array.isArray(value.edges)
  && value.nodes.length === value.edges.length + 1 && value.nodes.every(isNode) && value.edges.every(isEdge);

/** The distinct nodes and edges anywhere in a value. */
export function entities(root) {
  const nodes = new Map();
  const edges = new Map();
  (function visit(value) {
    if (isNode(value)) nodes.set(value.id, value);
    else if (isEdge(value)) edges.set(value.id, value);
    else if (isObject(value)) Object.values(value).forEach(visit);
  })(root);
  return {nodes: [...nodes.values()], edges: [...edges.values()]};
}

/** What best tells a node from its neighbours. */
export function caption({labels, properties}) {
  const text = Object.values(properties).find(value => typeof value === 'string');
  return display(properties.name ?? properties.title ?? text ?? Object.values(properties)[0] ?? labels[0] ?? '');
}

/** A value for a table's cell: a list, map, node, edge or path in Cypher's notation, and the rest as it is. */
export const cell = value => (isObject(value) ? notation(value) : value);

function notation(value) {
  if (typeof value === 'string') return `'${value.replace(/['\\]/g, '\\$&')}'`;
  if (!isObject(value)) return stringify(value);
  if (isNode(value)) return `(${entity(value.labels, value.properties)})`;
  if (isEdge(value)) return `[${entity([value.type], value.properties)}]`;
  if (isPath(value)) return value.nodes.map((node, i) => link(value.edges[i - 1], node) + notation(node)).join('');
  if (Array.isArray(value)) return `[${value.map(notation).join(', ')}]`;
  return `{${Object.entries(value).map(([key, part]) => `${name(key)}: ${notation(part)}`).join(', ')}}`;
}

const name = text => (/^[\p{L}_][\p{L}\p{Nd}_]*$/u.test(text) ? text : `\`${text.replaceAll('`', '``')}\``);

function entity(labels, properties) {
  const names = labels.map(label => `:${name(label)}`).join('');
  return Object.keys(properties).length ? `${names} ${notation(properties)}`.trimStart() : names;
}

function link(edge, next) {
  if (!edge) return '';
  return edge.target === next.id ? `-${notation(edge)}->` : `<-${notation(edge)}-`;
}
