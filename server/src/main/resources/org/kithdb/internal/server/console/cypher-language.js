import {StreamLanguage} from '@codemirror/language';

export const KEYWORDS =
  `AND,AS,ASC,CALL,CASE,CONSTRAINT,CONTAINS,CREATE,DELETE,DESC,DETACH DELETE,DISTINCT,DROP,ELSE,END,
ENDS WITH,EXISTS,EXPLAIN,FOR,FOREACH,FROM,IN,INDEX,IS NOT NULL,IS NULL,IS UNIQUE,LIMIT,LOAD CSV WITH HEADERS,MATCH,MERGE,NOT,
ON CREATE SET,ON MATCH SET,OPTIONAL MATCH,OR,ORDER BY,PROFILE,REMOVE,REQUIRE,RETURN,SET,SHOW,SKIP,STARTS WITH,
TERMINATE TRANSACTIONS,THEN,UNION ALL,UNWIND,WHEN,WHERE,WITH,XOR,YIELD`.split(/,\s*/);

const WORDS = new Set(KEYWORDS.flatMap(phrase => phrase.split(' ')));
const NAME = /^(?:[\p{L}_][\p{L}\p{Nd}_]*|(?:`[^`]*`?)+)/u;

/** What may go on for lines: how it starts, what takes it to its end, and its style. */
const SPANS = [
  {start: "'", rest: /^(?:\\.|[^\\'])*'/, style: 'string'},
  {start: '"', rest: /^(?:\\.|[^\\"])*"/, style: 'string'},
  {start: '/*', rest: /^.*?\*\//, style: 'comment'},
];

/** Cypher's tokens, for highlighting. The server alone judges its grammar. */
export const cypher = StreamLanguage.define({
  startState: () => ({span: -1}),
  token(stream, state) {
    if (state.span < 0) state.span = SPANS.findIndex(({start}) => stream.match(start));
    if (state.span >= 0) {
      const {rest, style} = SPANS[state.span];
      if (stream.match(rest)) state.span = -1;
      else stream.skipToEnd();
      return style;
    }
    if (stream.match(/^\/\/.*/)) return 'comment';
    if (stream.match(/^(?:\d+(?:\.\d+)?(?:e[-+]?\d+)?|\$[\p{L}\p{Nd}_]+|(?:true|false)\b)/iu)) return 'number';
    const before = stream.string[stream.pos - 1];
    if (!stream.match(NAME)) {
      stream.next();
      return null;
    }
    if (before === ':') return 'typeName';
    return before !== '.' && stream.peek() !== ':' && WORDS.has(stream.current().toUpperCase()) ? 'keyword' : null;
  },
  languageData: {commentTokens: {line: '//'}},
});
