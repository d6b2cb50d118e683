/**
 * Makes an element. Children that are strings become text, so data is never parsed as HTML.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...Child} children
 */
export function element(tag, properties = {}, ...children) {
  /** @type {HTMLElementTagNameMap[Tag]} */
  const made = Object.assign(document.createElement(tag), properties);
  fill(made, ...children);
  return made;
}

/**
 * Replaces an element's children, leaving out those that are absent.
 * @param {Element} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.filter(child => child !== false && child !== null && child !== undefined));
}

/** @param {string} className @param {...Child} children */
export const box = (className, ...children) => element('div', {className}, ...children);

/** @param {...Child} children */
export const muted = (...children) => element('span', {className: 'muted'}, ...children);

/** @param {Child} text @param {() => unknown} action @param {Partial<HTMLButtonElement>} properties */
export const button = (text, action, properties = {}) =>
  element('button', {type: 'button', onclick: () => action(), ...properties}, text);

/** @param {string} text */
export const submitButton = text => element('button', {type: 'submit', className: 'primary'}, text);

/** @param {() => unknown} action @param {...Child} children */
export function form(action, ...children) {
  const made = element('form', {}, ...children);
  made.addEventListener('submit', event => {
    event.preventDefault();
    action();
  });
  return made;
}

/** @param {Child} name @param {HTMLElement} control @param {Child} [hint] */
export const field = (name, control, hint) =>
  element('label', {className: 'field'}, element('span', {}, name), control, hint && element('small', {}, hint));

/** @param {string} text @param {HTMLInputElement} input */
export const checkbox = (text, input) => element('label', {className: 'check'}, input, text);

/**
 * Gives a menu other choices, as pairs of a value and its text, and keeps the chosen one if it can.
 * @param {HTMLSelectElement} menu
 * @param {string[][]} choices
 */
export function offer(menu, choices, chosen = menu.value) {
  menu.replaceChildren(...choices.map(([value, text = value]) => new Option(text, value, false, value === chosen)));
  return menu;
}

/** @param {string[]} header @param {HTMLTableSectionElement} body */
export function table(header, body) {
  const head = element('tr', {}, ...header.map(name => element('th', {scope: 'col'}, name)));
  return element('div', {className: 'scroller', tabIndex: 0}, element('table', {}, element('thead', {}, head), body));
}

/** @param {...Child} cells */
export const tableRow = (...cells) => element('tr', {}, ...cells.map(cell => element('td', {}, cell)));

/** @param {[string, Child][]} pairs */
export const definitions = pairs =>
  element('dl', {}, ...pairs.flatMap(([term, text]) => [element('dt', {}, term), element('dd', {}, text)]));

/** @param {number} count */
export const figure = count => count.toLocaleString('en');

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? '' : 's'}`;
