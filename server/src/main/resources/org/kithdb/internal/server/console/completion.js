import {syntaxTree} from '@codemirror/language';
import * as api from './api.js';
import {KEYWORDS} from './cypher-language.js';
import {quoted} from './cypher-values.js';

/** @import {CompletionContext, CompletionSource} from '@codemirror/autocomplete' */
/** @import {Catalog} from './catalog.js' */

const WORD = /[\p{L}\p{Nd}_]*$/u;
const DOTTED_WORD = /[\p{L}\p{Nd}_.]*$/u;

/** How much of the text before the caret decides what may follow. */
const CONTEXT_LENGTH = 2000;

/** Completes labels, types and properties from the schema, and procedures, functions and keywords. @param {Catalog} catalog @returns {CompletionSource} */
export function completions(catalog) {
  const procedures = namesFrom('SHOW PROCEDURES YIELD name');
  const functions = namesFrom('SHOW FUNCTIONS YIELD name');

  return async context => {
    if (/string|comment/.test(syntaxTree(context.state).resolveInner(context.pos, -1).name)) return null;
    const word = wordAt(context, WORD);
    const dotted = wordAt(context, DOTTED_WORD);
    const bracket = openBracket(word.before);

    if (/\bCALL\s+$/i.test(dotted.before)) return offer(dotted.from, options(await procedures(), 'function'));
    if (/[:|&]$/.test(word.before) && bracket !== '{') {
      return offer(word.from, schemaOptions(bracket === '[' ? catalog.types() : catalog.labels(), 'class'));
    }
    const variable = /([\p{L}_][\p{L}\p{Nd}_]*)\.$/u.exec(word.before)?.[1];
    if (variable) {
      const binding = new RegExp(`[([]\\s*${variable}\\s*:\\s*([\\p{L}\\p{Nd}_]+)`, 'u').exec(
        context.state.doc.toString(),
      );
      return offer(word.from, schemaOptions(catalog.properties(binding?.[1]), 'property'));
    }
    const owner = /:\s*([\p{L}\p{Nd}_]+)\s*\{(?:[^{}]*,)?\s*$/u.exec(word.before)?.[1];
    if (owner) return offer(word.from, schemaOptions(catalog.properties(owner), 'property'));
    if (context.pos - word.from < 2 && !context.explicit) return null;
    return offer(word.from, [...options(KEYWORDS, 'keyword'), ...options(await functions(), 'function')]);
  };
}

/** Asks for some names when they are first needed, and again after a failure. @param {string} statement */
function namesFrom(statement) {
  /** @type {string[] | undefined} */
  let names;
  return async () => {
    names ??= await api.read(statement).then(
      rows => [...new Set(rows.map(row => row.name))],
      () => undefined,
    );
    return names ?? [];
  };
}

/** Where the word before the caret starts, and the text before that. @param {CompletionContext} context @param {RegExp} pattern */
function wordAt(context, pattern) {
  const from = context.matchBefore(pattern)?.from ?? context.pos;
  return {from, before: context.state.sliceDoc(Math.max(0, from - CONTEXT_LENGTH), from)};
}

/** The innermost bracket that some text leaves open. @param {string} text */
function openBracket(text) {
  const open = [];
  for (const [token] of text.matchAll(/'[^']*'|"[^"]*"|`[^`]*`|[()[\]{}]/g)) {
    if ('([{'.includes(token)) open.push(token);
    else if (')]}'.includes(token)) open.pop();
  }
  return open.at(-1);
}

/** @param {string[]} names @param {string} type */
const options = (names, type) => names.map(label => ({label, type}));

/** @param {string[]} names @param {string} type */
const schemaOptions = (names, type) => names.map(label => ({label, type, apply: quoted(label)}));

/** @param {number} from @param {import('@codemirror/autocomplete').Completion[]} choices */
const offer = (from, choices) => ({from, options: choices});
