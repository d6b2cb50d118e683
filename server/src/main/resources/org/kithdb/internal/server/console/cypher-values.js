// The nodes, edges and paths among a query's values, which JSON gives as objects of fixed shapes.
import {stringify} from './json.js';

/** @param {unknown} value @returns {value is Row} */
const isObject = value => typeof value === 'object' && value !== null && !JSON.isRawJSON(value);

/** @param {unknown} value @param {...string} keys @returns {value is Row} */
const hasShape = (value, ...keys) =>
  isObject(value) && keys.every(key => Object.hasOwn(value, key)) && Object.keys(value).length === keys.length;

/** @param {unknown} value @returns {value is Id} */
export const isId = value => Number.isInteger(value) || typeof value === 'bigint';

/** @param {unknown} value @returns {value is GraphNode} */
export const isNode = value =>
  hasShape(value, 'id', 'labels', 'properties') &&
  isId(value.id) &&
  isObject(value.properties) &&
  Array.isArray(value.labels) &&
  value.labels.every(label => typeof label === 'string');

/** @param {unknown} value @returns {value is GraphEdge} */
const isEdge = value =>
  hasShape(value, 'id', 'type', 'source', 'target', 'properties') &&
  [value.id, value.source, value.target].every(isId) &&
  typeof value.type === 'string' &&
  isObject(value.properties);

/** @param {unknown} value @returns {value is GraphPath} */
const isPath = value =>
  hasShape(value, 'nodes', 'edges') &&
  Array.isArray(value.nodes) &&
  Array.isArray(value.edges) &&
  value.nodes.length === value.edges.length + 1 &&
  value.nodes.every(isNode) &&
  value.edges.every(isEdge);

/** The distinct nodes and edges anywhere in some rows. @param {Row[]} rows */
export function entities(rows) {
  /** @type {Map<Id, GraphNode>} */
  const nodes = new Map();
  /** @type {Map<Id, GraphEdge>} */
  const edges = new Map();
  /** @param {unknown} value */
  function visit(value) {
    if (isNode(value)) nodes.set(value.id, value);
    else if (isEdge(value)) edges.set(value.id, value);
    else if (isObject(value)) Object.values(value).forEach(visit);
  }
  for (const row of rows) Object.values(row).forEach(visit);
  return {nodes: [...nodes.values()], edges: [...edges.values()]};
}

/** A value as people read it: a string as it is, and the rest in Cypher's notation. @param {unknown} value */
export const display = value => (typeof value === 'string' ? value : notation(value));

/** A label, a type or a key as a statement must spell it. @param {string} name */
export const quoted = name => (/^[\p{L}_][\p{L}\p{Nd}_]*$/u.test(name) ? name : `\`${name.replaceAll('`', '``')}\``);

/** @param {unknown} value @returns {string} */
function notation(value) {
  if (typeof value === 'string') return `'${value.replace(/['\\]/g, '\\$&')}'`;
  if (isNode(value)) return `(${entity(value.labels, value.properties)})`;
  if (isEdge(value)) return `[${entity([value.type], value.properties)}]`;
  if (isPath(value)) return value.nodes.map((node, i) => link(value.edges[i - 1], node) + notation(node)).join('');
  if (Array.isArray(value)) return `[${value.map(notation).join(', ')}]`;
  if (!isObject(value)) return stringify(value ?? null);
  return `{${Object.entries(value)
    .map(([key, part]) => `${quoted(key)}: ${notation(part)}`)
    .join(', ')}}`;
}

/** @param {string[]} labels @param {Row} properties */
function entity(labels, properties) {
  const names = labels.map(label => `:${quoted(label)}`).join('');
  return Object.keys(properties).length ? `${names} ${notation(properties)}`.trimStart() : names;
}

/** @param {GraphEdge | undefined} edge @param {GraphNode} next */
function link(edge, next) {
  if (!edge) return '';
  return edge.target === next.id ? `-${notation(edge)}->` : `<-${notation(edge)}-`;
}
