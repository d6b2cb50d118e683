import {box, element, figure, muted} from './dom.js';
import {toNumber} from './json.js';

/**
 * A plan as a tree with its last operator on top. Each operator takes its rows from the one below it, and those that
 * it runs for each row branch off to the right.
 * @param {PlanStep[]} plan
 */
export function planTree(plan) {
  const total = allSteps(plan).reduce((sum, step) => sum + toNumber(step.timeMillis ?? 0), 0);
  return element('div', {className: 'scroller plan', tabIndex: 0}, branch(plan, total));
}

/** @param {PlanStep[]} steps @returns {PlanStep[]} */
const allSteps = steps => steps.flatMap(step => [step, ...allSteps(step.inner)]);

/** @param {PlanStep[]} steps @param {number} totalMillis @returns {HTMLElement} */
function branch(steps, totalMillis) {
  return element(
    'ol',
    {},
    ...steps
      .toReversed()
      .map(step =>
        element('li', {}, operator(step, totalMillis), step.inner.length > 0 && branch(step.inner, totalMillis)),
      ),
  );
}

/** @param {PlanStep} step @param {number} totalMillis */
function operator({operator: name, details, estimatedRows, rows, timeMillis}, totalMillis) {
  const millis = timeMillis === null ? undefined : toNumber(timeMillis);
  const figures = [
    rows !== null && `${figure(rows)} ${rows === 1 ? 'row' : 'rows'}`,
    `${figure(Math.round(toNumber(estimatedRows)))} expected`,
    millis !== undefined && `${millis.toFixed(2)} ms`,
  ];
  return box(
    'operator',
    element('strong', {}, name),
    muted(figures.filter(Boolean).join(' · ')),
    details !== '' && element('code', {}, details),
    millis !== undefined && element('meter', {value: millis / (totalMillis || 1), ariaLabel: 'Its share of the time'}),
  );
}
