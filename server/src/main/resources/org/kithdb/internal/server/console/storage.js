/**
 * A value that the browser keeps for one user.
 * @template T
 */
export class Kept {
  /** @param {Storage} storage @param {Session} session @param {string} name @param {T} initial */
  constructor(storage, {user}, name, initial) {
    this.storage = storage;
    this.key = `kith.${name}.${user ?? ''}`;
    this.initial = initial;
  }

  /** @returns {T} */
  get() {
    const text = this.storage.getItem(this.key);
    return text === null ? this.initial : JSON.parse(text);
  }

  /** Returns false if the browser has no room for it. @param {T} value */
  set(value) {
    try {
      this.storage.setItem(this.key, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }

  clear() {
    this.storage.removeItem(this.key);
  }
}
