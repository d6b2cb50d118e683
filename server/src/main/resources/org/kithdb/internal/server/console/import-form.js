import {box, checkbox, element, field, offer} from './dom.js';

/** The server takes 16 MiB in a request by default, and Base64 adds a third. */
const MOST_MIB = 11;

/** Chooses a file, and says what it holds. The names in brackets are those that the importer's messages use. */
export class ImportForm {
  #file = element('input', {name: 'file', type: 'file', accept: '.csv,.tsv,.txt,.dat,text/csv'});
  #kind = offer(element('select', {name: 'kind'}), [
    ['nodes', 'Nodes'],
    ['edges', 'Edges'],
  ]);
  #name = element('input', {name: 'name'});
  #source = element('input', {name: 'source'});
  #target = element('input', {name: 'target'});
  #key = element('input', {name: 'key', placeholder: 'The first column'});
  #ends = element('input', {name: 'ends', placeholder: 'from, to'});
  #encoding = element('input', {name: 'encoding', placeholder: 'UTF-8'});
  #delimiter = offer(element('select', {name: 'delimiter'}), [
    ['', 'Whichever fits'],
    [','],
    [';'],
    ['|'],
    ['\t', 'Tab'],
  ]);
  #dateOrder = offer(element('select', {name: 'dateOrder'}), [
    ['', 'As the file shows'],
    ['dmy', 'Day first'],
    ['mdy', 'Month first'],
  ]);
  #decimal = offer(element('select', {name: 'decimal'}), [
    ['', 'As the file shows'],
    ['point', 'Point'],
    ['comma', 'Comma'],
  ]);
  #merge = element('input', {name: 'merge', type: 'checkbox'});
  #labels = element('datalist', {id: 'import-labels'});

  /** @param {import('./catalog.js').Catalog} catalog @param {(isNewFile: boolean) => void} onChange */
  constructor(catalog, onChange) {
    for (const end of [this.#source, this.#target]) end.setAttribute('list', this.#labels.id);
    catalog.onSchema(() => this.#labels.replaceChildren(...catalog.labels().map(label => new Option(label))));
    const ofNodes = box('stack', field('Key column (--key)', this.#key));
    const ofEdges = box(
      'stack',
      field('From nodes labelled', this.#source),
      field('To nodes labelled', this.#target),
      field('Columns of the ends (--ends)', this.#ends),
    );
    ofEdges.hidden = true;
    this.element = box(
      'stack',
      field('CSV file', this.#file, `Up to ${MOST_MIB} MiB. For a larger one, use kith import.`),
      field('Its rows are', this.#kind),
      field('Label or type', this.#name),
      ofNodes,
      ofEdges,
      checkbox('Update what is there already (--merge)', this.#merge),
      element(
        'details',
        {},
        element('summary', {}, 'How to read the file'),
        box(
          'stack',
          field('Encoding (--encoding)', this.#encoding),
          field('Delimiter (--delimiter)', this.#delimiter),
          field('Dates (--date-order)', this.#dateOrder),
          field('Decimal mark (--decimal)', this.#decimal),
        ),
      ),
      this.#labels,
    );
    this.element.addEventListener('change', ({target}) => {
      const file = this.#file.files?.[0];
      if (target === this.#file && file)
        this.#name.value = file.name.replace(/\.[^.]*$/, '').replace(/^./u, first => first.toUpperCase());
      ofNodes.hidden = this.#kind.value !== 'nodes';
      ofEdges.hidden = !ofNodes.hidden;
      onChange(target === this.#file);
    });
  }

  /** What the form asks for, or undefined while it has no file. */
  async job() {
    const file = this.#file.files?.[0];
    if (!file) return undefined;
    if (file.size > MOST_MIB << 20)
      throw new Error(`${file.name} is larger than ${MOST_MIB} MiB. Import it with the command kith import.`);
    const rows =
      this.#kind.value === 'nodes'
        ? {label: required(this.#name, 'the label'), key: optional(this.#key)}
        : {
            type: required(this.#name, 'the type'),
            source: required(this.#source, 'the label of the nodes that the edges leave'),
            target: required(this.#target, 'the label of the nodes that the edges reach'),
            ends: optional(this.#ends)
              ?.split(',')
              .map(column => column.trim()),
          };
    return {
      ...rows,
      name: file.name,
      content: await base64(file),
      encoding: optional(this.#encoding),
      delimiter: this.#delimiter.value || undefined,
      dateOrder: optional(this.#dateOrder),
      decimalComma: this.#decimal.value ? this.#decimal.value === 'comma' : undefined,
      merge: this.#merge.checked,
    };
  }
}

/** @param {{value: string}} control */
const optional = ({value}) => value.trim() || undefined;

/** @param {{value: string}} control @param {string} what */
function required(control, what) {
  const value = optional(control);
  if (!value) throw new Error(`Give ${what}.`);
  return value;
}

/** The file's very bytes, so that the server reads it as the command would. @param {File} file @returns {Promise<string>} */
function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^data:(.*?base64,)?/, ''));
    reader.onerror = () => reject(new Error(`${file.name} could not be read. If it has changed, choose it again.`));
    reader.readAsDataURL(file);
  });
}
