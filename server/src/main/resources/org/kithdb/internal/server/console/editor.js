import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  moveCompletionSelection,
  selectedCompletion,
} from '@codemirror/autocomplete';
import {defaultKeymap, history, historyKeymap} from '@codemirror/commands';
import {bracketMatching, syntaxHighlighting} from '@codemirror/language';

import {lintGutter, setDiagnostics} from '@codemirror/lint';
import {EditorView, keymap, lineNumbers, placeholder} from '@codemirror/view';
import {classHighlighter} from '@lezer/highlight';

import {cypher} from './cypher-language.js';

export const EXAMPLE = 'MATCH (n) RETURN n LIMIT 25';

/** The editor of a Cypher statement. */
export class Editor {
  #view;

  /**
   * @param {string} text
   * @param {import('@codemirror/autocomplete').CompletionSource} completions
   * @param {{onRun: () => unknown, onChange: () => unknown}} listeners
   */
  constructor(text, completions, {onRun, onChange}) {
    const run = () => {
      onRun();
      return true;
    };
    this.#view = new EditorView({
      doc: text,
      extensions: [
        keymap.of([
          {key: 'Mod-Enter', run},
          {key: 'Ctrl-Enter', run},
          {key: 'Tab', run: completeWord},
          ...closeBracketsKeymap,
          ...defaultKeymap,
          ...historyKeymap,
        ]),
        lineNumbers(),
        lintGutter(),
        history(),
        bracketMatching(),
        closeBrackets(),
        // With nothing selected, Enter at the end of a word still starts a new line.
        autocompletion({override: [completions], selectOnOpen: false, interactionDelay: 0}),
        cypher,
        syntaxHighlighting(classHighlighter),
        placeholder(EXAMPLE),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({'aria-label': 'Statement'}),
        EditorView.updateListener.of(update => update.docChanged && onChange()),
      ],
    });
    this.element = this.#view.dom;
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  set text(insert) {
    this.#view.dispatch({changes: {from: 0, to: this.#view.state.doc.length, insert}});
    this.clearMistake();
  }

  focus() {
    this.#view.focus();
  }

  /** Marks the word at a place, and brings it into sight. @param {{line: number, column: number}} place @param {string} message */
  showMistake({line, column}, message) {
    const {state} = this.#view;
    const row = state.doc.line(Math.min(line, state.doc.lines));
    // A column counts code points, and the editor counts UTF-16 units.
    const from = row.from + [...row.text].slice(0, column - 1).join('').length;
    const to = Math.max(state.wordAt(from)?.to ?? 0, Math.min(from + 1, row.to));
    this.#view.dispatch(setDiagnostics(state, [{from, to, severity: 'error', message}]), {
      selection: {anchor: from},
      effects: EditorView.scrollIntoView(from, {y: 'center'}),
    });
    this.focus();
  }

  clearMistake() {
    this.#view.dispatch(setDiagnostics(this.#view.state, []));
  }
}

/** Takes the selected completion, or the first. With none, Tab leaves the editor. @param {EditorView} view */
function completeWord(view) {
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}
