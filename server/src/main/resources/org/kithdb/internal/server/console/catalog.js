import * as api from './api.js';
import {Notice} from './notice.js';

/** The graph's labels, types and properties, as last read, for every page that shows them. */
export class Catalog {
  notice = new Notice();

  /** @type {Schema | undefined} */
  schema;

  /** @type {((schema: Schema) => void)[]} */
  #listeners = [];
  #requests = 0;

  /** @param {(schema: Schema) => void} listener */
  onSchema(listener) {
    this.#listeners.push(listener);
  }

  refresh() {
    return this.notice.load(async () => {
      const request = ++this.#requests;
      const schema = await api.schema();
      if (request !== this.#requests) return;
      this.schema = schema;
      for (const listener of this.#listeners) listener(schema);
    });
  }

  labels() {
    return distinct(this.schema?.nodes.map(kind => kind.label));
  }

  types() {
    return distinct(this.schema?.edges.map(kind => kind.type));
  }

  /** The types that are declared undirected, between whichever labels they join. */
  undirectedTypes() {
    const kinds = Map.groupBy(this.schema?.edges ?? [], kind => kind.type);
    return [...kinds].filter(([, ofType]) => ofType.every(kind => kind.undirected)).map(([type]) => type);
  }

  /** The properties of a label or a type, or of all if there is no such name. @param {string} [name] */
  properties(name) {
    const kinds = [...(this.schema?.nodes ?? []), ...(this.schema?.edges ?? [])];
    const named = kinds.filter(kind => name && ('label' in kind ? kind.label : kind.type) === name);
    return distinct((named.length ? named : kinds).flatMap(kind => kind.properties.map(property => property.name)));
  }
}

/** @param {string[]} names */
const distinct = (names = []) => [...new Set(names)].filter(Boolean).sort();
