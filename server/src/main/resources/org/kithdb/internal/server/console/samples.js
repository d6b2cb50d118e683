// Statements that show a few members of a label or a type.
import {quoted} from './cypher-values.js';

const SIZE = 25;

/** The empty label stands for none. @param {string} label @returns {Statement} */
export function sampleNodes(label) {
  const match = label ? `MATCH (n:${quoted(label)})` : 'MATCH (n) WHERE labels(n) = []';
  return {text: `${match} RETURN n LIMIT ${SIZE}`, parameters: ''};
}

/** @param {{type: string, source: string | null, target: string | null}} kind @returns {Statement} */
export function sampleEdges({type, source, target}) {
  return {
    text: `MATCH p = (${labelled(source)})-[:${quoted(type)}]->(${labelled(target)}) RETURN p LIMIT ${SIZE}`,
    parameters: '',
  };
}

/** What follows a variable in a pattern, to ask for a label if there is one. @param {string | null} label */
export const labelled = label => (label ? `:${quoted(label)}` : '');
