import * as api from './api.js';
import {counted, tabs} from './dom.js';
import {attempt} from './errors.js';
import {procedureForm} from './procedure-form.js';
import {ResultView} from './result-view.js';
import {SchemaView} from './schema-view.js';

const byId = id => document.getElementById(id);
const total = tables => tables.reduce((sum, {count}) => sum + count, 0);

const schemaView = new SchemaView(byId('schema-tables'), byId('schema-picture'));
const resultView = new ResultView(byId('result'));

async function loadSchema() {
  const schema = await api.schema();
  byId('totals').textContent = `${counted(total(schema.nodes), 'node')} · ${counted(total(schema.edges), 'edge')}`;
  return schema;
}

async function run({name, columns, writes}, parameters) {
  resultView.clear(`Running ${name}…`);
  const start = performance.now();
  const rows = await api.call(name, parameters).catch(failure => {
    resultView.clear('No result.');
    throw failure;
  });
  resultView.show(columns.map(column => column.name), rows, performance.now() - start);
  if (writes) await loadSchema();
}

tabs(byId('pages'), [
  {name: 'Schema', pane: byId('schema'), onShow: () => attempt(async () => schemaView.show(await loadSchema()))},
  {name: 'Procedures', pane: byId('procedures')},
]);
attempt(async () => byId('call').append(procedureForm(await api.procedures(), run)));
