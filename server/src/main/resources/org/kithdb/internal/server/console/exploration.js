// The reads that fill a drawing.
import {read} from './api.js';
import {quoted} from './cypher-values.js';

/** @param {Id[]} ids @returns {Promise<GraphNode[]>} */
export async function nodesById(ids) {
  const rows = ids.length ? await read('UNWIND $ids AS id MATCH (n) WHERE id(n) = id RETURN n', {ids}) : [];
  return rows.map(row => row.n);
}

/**
 * The edges, apart from the known ones, that join any of `some` to any of `others`.
 * @param {{some: Id[], others: Id[], known: Id[], limit: number}} parameters
 * @returns {Promise<GraphEdge[]>}
 */
export async function edgesBetween(parameters) {
  const statement = `UNWIND $some AS id MATCH (a)-[r]-(b) WHERE id(a) = id AND id(b) IN $others AND NOT id(r) IN $known
RETURN DISTINCT r LIMIT $limit`;
  return (await read(statement, parameters)).map(row => row.r);
}

/**
 * A node's neighbours, apart from the known ones.
 * @param {{id: Id, known: Id[], limit: number}} parameters
 * @param {Via} [via]
 * @returns {Promise<GraphNode[]>}
 */
export async function neighbours(parameters, via) {
  const edge = via ? pattern(via) : '--';
  const statement = `MATCH (n)${edge}(m) WHERE id(n) = $id AND NOT id(m) IN $known RETURN DISTINCT m LIMIT $limit`;
  return (await read(statement, parameters)).map(row => row.m);
}

/** @param {Via} via */
const pattern = ({type, direction}) =>
  `${direction === 'in' ? '<' : ''}-[:${quoted(type)}]-${direction === 'out' ? '>' : ''}`;

/**
 * How many edges a node has of each type and direction.
 * @param {Id} id
 * @param {string[]} undirected the types whose edges have no direction
 * @returns {Promise<(Via & {count: number})[]>}
 */
export function degrees(id, undirected) {
  return read(
    `CALL () {
  MATCH (n)-[r]->() WHERE id(n) = $id AND NOT type(r) IN $undirected
  RETURN type(r) AS type, 'out' AS direction, count(*) AS count
  UNION ALL
  MATCH (n)<-[r]-() WHERE id(n) = $id AND NOT type(r) IN $undirected
  RETURN type(r) AS type, 'in' AS direction, count(*) AS count
  UNION ALL
  MATCH (n)-[r]-() WHERE id(n) = $id AND type(r) IN $undirected
  RETURN type(r) AS type, 'both' AS direction, count(*) AS count
}
RETURN type, direction, count ORDER BY count DESC, type, direction DESC LIMIT 100`,
    {id, undirected},
  );
}
