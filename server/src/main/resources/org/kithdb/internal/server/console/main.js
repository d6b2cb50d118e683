import * as api from './api.js';
import {cypherForm} from './cypher-form.js';
import {cypherResult} from './cypher-result.js';
import {counted, tabs} from './dom.js';
import {attempt} from './errors.js';
import {procedureForm} from './procedure-form.js';
import {ResultGraph} from './result-graph.js';
import {ResultView} from './result-view.js';
import {SchemaView} from './schema-view.js';

const byId = id => document.getElementById(id);

const schemaView = new SchemaView(byId('schema-tables'), byId('schema-picture'));
const resultView = new ResultView(byId('result'), 'Run a procedure to see its rows here.');
const answerView = new ResultView(byId('answer'), 'Run a query to see its rows here.');

async function loadSchema() {
  const schema = await api.schema();
  byId('totals').textContent = `${counted(schema.nodeCount, 'node')} · ${counted(schema.edgeCount, 'edge')}`;
  return schema;
}

async function run({name, columns, writes}, parameters) {
  const names = columns.map(column => column.name);
  const rows = await resultView.waitFor(`Running ${name}…`, api.call(name, parameters));
  resultView.show({columns: names, rows, graph: rows.length ? ResultGraph.ofRows(names, rows) : undefined});
  if (writes) await loadSchema();
}

async function query(text, parameters) {
  const answer = await answerView.waitFor('Running…', api.cypher(text, parameters));
  answerView.show(cypherResult(answer));
  await loadSchema();
}

tabs(byId('pages'), [
  {name: 'Schema', pane: byId('schema'), onShow: () => attempt(async () => schemaView.show(await loadSchema()))},
  {name: 'Cypher', pane: byId('cypher')},
  {name: 'Procedures', pane: byId('procedures')},
]);
byId('editor').append(cypherForm(query));
attempt(async () => byId('call').append(procedureForm(await api.procedures(), run)));
