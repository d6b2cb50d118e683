import {element} from './dom.js';

/** Colours that stay apart on a light and on a dark ground. */
const PALETTE = [
  '#6366f1',
  '#f59e0b',
  '#10b981',
  '#ec4899',
  '#0ea5e9',
  '#ef4444',
  '#a855f7',
  '#84cc16',
  '#14b8a6',
  '#a16207',
];
const GOLDEN_ANGLE = 137.5;

/** @type {Map<string, string>} */
const colours = new Map([['', '#94a3b8']]);

/** A label's colour, which is the same in every drawing. @param {string} label */
export function colour(label) {
  const index = colours.size - 1;
  const chosen = colours.get(label) ?? PALETTE[index] ?? `hsl(${Math.round(index * GOLDEN_ANGLE) % 360}, 60%, 55%)`;
  colours.set(label, chosen);
  return chosen;
}

/** @param {string} label */
export const labelName = label => label || '(no label)';

/** A label's name after a dot of its colour. @param {string} label */
export function labelChip(label) {
  const dot = element('span', {className: 'dot'});
  dot.style.background = colour(label);
  return element('span', {className: 'chip'}, dot, labelName(label));
}
