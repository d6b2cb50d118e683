import {cell, entities} from './cypher-values.js';
import {ResultGraph} from './result-graph.js';
import {resultTable} from './result-table.js';

/** What a `ResultView` needs to show a query's answer. */
export function cypherResult({columns, rows, changes, warnings, plan = []}) {
  const found = entities(rows.map(Object.values));
  return {
    columns,
    rows: rows.map(row => Object.fromEntries(columns.map(name => [name, cell(row[name])]))),
    graph: found.nodes.length || found.edges.length ? ResultGraph.ofEntities(found) : undefined,
    plan: plan.length ? planTable(plan) : undefined,
    notes: [describe(changes), ...warnings].filter(Boolean),
  };
}

function planTable(plan) {
  const flatten = (steps, indent) => steps.flatMap(step => [
    {
      ...step,
      operator: indent + step.operator,
      estimatedRows: Math.round(number(step.estimatedRows)),
      timeMillis: step.timeMillis == null ? null : Math.round(1000 * number(step.timeMillis)) / 1000,
    },
    ...flatten(step.inner, `${indent}    `),
  ]);
  const steps = flatten(plan, '');
  const profiled = steps.some(step => step.rows != null);
  return resultTable(['operator', 'details', 'estimatedRows', ...(profiled ? ['rows', 'timeMillis'] : [])], steps);
}

const number = value => Number(value.rawJSON ?? value);

const describe = changes => Object.entries(changes)
  .filter(([, count]) => count)
  .map(([name, count]) => `${name.replace(/[A-Z]/g, letter => ` ${letter.toLowerCase()}`)}: ${count.toLocaleString('en')}`)
  .join(' · ');
