import {button, element, fill} from './dom.js';

/** The place where a part of the page reports its failures. */
export class Notice {
  element = element('div', {className: 'notice', role: 'alert', hidden: true});

  /** @param {unknown} failure @param {() => unknown} [retry] */
  show(failure, retry) {
    const message = failure instanceof Error ? failure.message : String(failure);
    fill(this.element, element('p', {}, message), retry && button('Try again', retry));
    this.element.hidden = false;
  }

  clear() {
    this.element.hidden = true;
  }

  /** Runs an action, and reports its failure. @param {() => unknown} action */
  attempt(action) {
    return this.#run(action);
  }

  /** As `attempt`, for an action that is safe to offer again. @param {() => unknown} action @returns {Promise<void>} */
  load(action) {
    return this.#run(action, () => this.load(action));
  }

  /** @param {() => unknown} action @param {() => unknown} [retry] */
  async #run(action, retry) {
    this.clear();
    try {
      await action();
    } catch (failure) {
      this.show(failure, retry);
    }
  }
}
