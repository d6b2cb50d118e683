import {display} from './cypher-values.js';
import {Kept} from './storage.js';

const LONGEST = 80;

/** The label that gives a node its colour and its caption. @param {GraphNode} node */
export const mainLabel = node => node.labels[0] ?? '';

/** Which property names the nodes of each label in a drawing. */
export class Captions {
  #kept;
  #chosen;

  /** @param {Session} session */
  constructor(session) {
    this.#kept = new Kept(localStorage, session, 'captions', /** @type {[string, string][]} */ ([]));
    this.#chosen = new Map(this.#kept.get());
  }

  /** The empty name stands for a choice by the console. @param {string} label */
  propertyOf(label) {
    return this.#chosen.get(label) ?? '';
  }

  /** @param {string} label @param {string} property */
  choose(label, property) {
    this.#kept.set([...this.#chosen.set(label, property)]);
  }

  /** @param {GraphNode} node */
  of(node) {
    const properties = Object.entries(node.properties);
    const chosen = this.propertyOf(mainLabel(node));
    const best =
      properties.find(([key]) => key === chosen) ??
      properties.find(([key]) => /^(name|title)$/i.test(key)) ??
      properties.find(([key]) => /name|title|label|caption/i.test(key)) ??
      properties.find(([, value]) => typeof value === 'string') ??
      properties[0];
    return (best ? display(best[1]) : mainLabel(node)).slice(0, LONGEST).replace(/\s+/g, ' ');
  }
}
