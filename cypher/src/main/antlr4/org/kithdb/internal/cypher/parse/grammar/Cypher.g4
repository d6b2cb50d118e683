// Kith's Cypher. Every choice is settled by the next few tokens, so parsing takes linear time.
// Where the language would need more, Brackets has told the kinds of opening bracket apart.
grammar Cypher;

import Commands, Loading;

options { caseInsensitive = true; }

// A "(" that opens a node with an edge after it, and a "[" that opens a comprehension.
tokens { LINKED_LPAREN, COMPREHENSION_LBRACKET }

statement : (EXPLAIN | PROFILE)? (command | query) ';'? EOF ;

// Clauses

query  : branch (union branch)* ;
union  : UNION ALL? ;
branch : clause+ ;

clause
  : OPTIONAL? MATCH patterns where?                                # match
  | UNWIND expression AS variable                                  # unwind
  | WITH projection where?                                         # with
  | RETURN projection                                              # return
  | CALL '{' query '}' inTransactions?                             # callSubquery
  | loadCsv                                                        # load
  | CALL name ('.' name)* arguments? (YIELD yields)?               # callProcedure
  | CREATE patterns                                                # create
  | MERGE pattern mergeAction*                                     # merge
  | SET assignments                                                # set
  | REMOVE removal (',' removal)*                                  # remove
  | DETACH? DELETE expressions                                     # delete
  | FOREACH '(' variable IN expression '|' branch ')'              # forEach
  ;

where : WHERE expression ;

projection
  : DISTINCT? ('*' | item) (',' item)*
    (ORDER BY sortKey (',' sortKey)*)? (SKIP_ skip=expression)? (LIMIT limit=expression)?
  ;

item        : expression (AS variable)? ;
sortKey     : expression (ASC | ASCENDING | DESC | DESCENDING)? ;
arguments   : open expressions? ')' ;
yields      : '*' | yieldItem (',' yieldItem)* where? ;
yieldItem   : (name AS)? variable ;
mergeAction : ON (CREATE | MATCH) SET assignments ;
assignments : assignment (',' assignment)* ;
assignment  : target (('=' | '+=') expression | labels) ;
removal     : target labels? ;
target      : atom ('.' name)* ;

// Patterns

patterns : pattern (',' pattern)* ;
pattern  : (variable '=')? (shortest | chain) ;
shortest : (SHORTESTPATH | ALLSHORTESTPATHS) '(' chain ')' ;
chain    : open node ')' (edge open node ')')* | '(' chain ')' ;
node     : variable? labels? (map | parameter)? ;
edge     : '<'? '-' ('[' variable? types? length? (map | parameter)? ']')? '-' '>'? ;
labels   : (':' name)+ ;
types    : ':' name ('|' ':'? name)* ;
length   : '*' min=INTEGER? ('..' max=INTEGER?)? ;
open     : '(' | LINKED_LPAREN ;

// Expressions, from the operator that binds tightest

expression
  : atom                                                                      # primary
  | expression '.' name                                                       # lookup
  | expression '[' from=expression? ('..' to=expression?)? ']'                # subscript
  | expression labels                                                         # hasLabels
  | op=('+' | '-') expression                                                 # prefix
  | expression op='^' expression                                              # binary
  | expression op=('*' | '/' | '%') expression                                # binary
  | expression op=('+' | '-') expression                                      # binary
  | expression (op=(IN | CONTAINS | '=~') | op=(STARTS | ENDS) WITH) expression  # binary
  | expression IS NOT? NULL                                                   # nullTest
  | expression op=('=' | '<>' | '<' | '<=' | '>' | '>=') expression           # comparison
  | op=NOT expression                                                         # prefix
  | expression op=AND expression                                              # logical
  | expression op=XOR expression                                              # logical
  | expression op=OR expression                                               # logical
  ;

atom
  : (INTEGER | FLOAT | STRING | TRUE | FALSE | NULL)                          # literal
  | parameter                                                                 # parameterValue
  | '(' expression ')'                                                        # parenthesized
  | '[' expressions? ']'                                                      # list
  | map                                                                       # mapValue
  | CASE subject=expression? (WHEN whens+=expression THEN thens+=expression)+
    (ELSE otherwise=expression)? END                                          # case
  | COMPREHENSION_LBRACKET filter ('|' expression)? ']'                       # listComprehension
  | COMPREHENSION_LBRACKET pattern where? '|' expression ']'                  # patternComprehension
  | (ALL | ANY | NONE | SINGLE) '(' filter ')'                                # quantifier
  | REDUCE '(' total=variable '=' initial=expression ','
    each=variable IN source=expression '|' step=expression ')'                # reduce
  | (LINKED_LPAREN node ')' edge)+ '(' node ')'                               # patternTest
  | shortest                                                                  # shortestValue
  | (EXISTS | COUNT) '{' (query | patterns where?) '}'                        # subquery
  | function open ('*' | DISTINCT? expressions)? ')'                          # invocation
  | plainName '{' (selector (',' selector)*)? '}'                             # mapProjection
  | variable                                                                  # variableValue
  ;

expressions : expression (',' expression)* ;
filter      : variable IN expression where? ;
map         : '{' (name ':' expression (',' name ':' expression)*)? '}' ;
selector    : '.' ('*' | name) | name ':' expression | variable ;
parameter   : '$' (name | INTEGER) ;
function    : plainName ('.' name)* | COUNT | EXISTS ;

// Names. Any word may be a label, a type or a key; only the words that give a query its shape
// cannot be variables.

plainName
  : WORD | QUOTED_WORD
  | ASC | ASCENDING | ASSERT | BREAK | BY | CALL | CONCURRENT | CONSTRAINT | CONSTRAINTS
  | CONTAINS | CONTINUE | CSV | DESC | DESCENDING | DETACH | DROP | EACH | END | ENDS | ERROR
  | EXPLAIN | FAIL | FIELDTERMINATOR | FOR | FOREACH | FROM | FULLTEXT | HEADERS | IF | INDEX
  | INDEXES | KEY | LIMIT | LOAD | LOOKUP | NODE | OF | ON | OPTIONAL | OPTIONS | ORDER | POINT
  | PROFILE | RANGE | REL | RELATIONSHIP | REPORT | REQUIRE | ROW | ROWS | SHOW | SKIP_ | STARTS
  | STATUS | TEXT | TRANSACTIONS | TYPED | UNIQUE | VECTOR | YIELD
  ;

variable
  : plainName
  | ALL | ALLSHORTESTPATHS | ANY | COUNT | EXISTS | NONE | REDUCE | SHORTESTPATH | SINGLE
  ;

name
  : variable
  | AND | AS | CASE | CREATE | DELETE | DISTINCT | ELSE | FALSE | IN | IS | MATCH | MERGE | NOT
  | NULL | OR | REMOVE | RETURN | SET | THEN | TRUE | UNION | UNWIND | WHEN | WHERE | WITH | XOR
  ;

// Tokens. The keywords come first, then the other words.

ALL : 'ALL' ;
ALLSHORTESTPATHS : 'allShortestPaths' ;
AND : 'AND' ;
ANY : 'ANY' ;
AS : 'AS' ;
ASC : 'ASC' ;
ASCENDING : 'ASCENDING' ;
ASSERT : 'ASSERT' ;
BREAK : 'BREAK' ;
BY : 'BY' ;
CALL : 'CALL' ;
CASE : 'CASE' ;
CONCURRENT : 'CONCURRENT' ;
CONSTRAINT : 'CONSTRAINT' ;
CONSTRAINTS : 'CONSTRAINTS' ;
CONTAINS : 'CONTAINS' ;
CONTINUE : 'CONTINUE' ;
COUNT : 'COUNT' ;
CREATE : 'CREATE' ;
CSV : 'CSV' ;
DELETE : 'DELETE' ;
DESC : 'DESC' ;
DESCENDING : 'DESCENDING' ;
DETACH : 'DETACH' ;
DISTINCT : 'DISTINCT' ;
DROP : 'DROP' ;
EACH : 'EACH' ;
ELSE : 'ELSE' ;
END : 'END' ;
ENDS : 'ENDS' ;
ERROR : 'ERROR' ;
EXISTS : 'EXISTS' ;
EXPLAIN : 'EXPLAIN' ;
FAIL : 'FAIL' ;
FALSE : 'FALSE' ;
FIELDTERMINATOR : 'FIELDTERMINATOR' ;
FOR : 'FOR' ;
FOREACH : 'FOREACH' ;
FROM : 'FROM' ;
FULLTEXT : 'FULLTEXT' ;
HEADERS : 'HEADERS' ;
IF : 'IF' ;
IN : 'IN' ;
INDEX : 'INDEX' ;
INDEXES : 'INDEXES' ;
IS : 'IS' ;
KEY : 'KEY' ;
LIMIT : 'LIMIT' ;
LOAD : 'LOAD' ;
LOOKUP : 'LOOKUP' ;
MATCH : 'MATCH' ;
MERGE : 'MERGE' ;
NODE : 'NODE' ;
NONE : 'NONE' ;
NOT : 'NOT' ;
NULL : 'NULL' ;
OF : 'OF' ;
ON : 'ON' ;
OPTIONAL : 'OPTIONAL' ;
OPTIONS : 'OPTIONS' ;
OR : 'OR' ;
ORDER : 'ORDER' ;
POINT : 'POINT' ;
PROFILE : 'PROFILE' ;
RANGE : 'RANGE' ;
REDUCE : 'REDUCE' ;
REL : 'REL' ;
RELATIONSHIP : 'RELATIONSHIP' ;
REMOVE : 'REMOVE' ;
REPORT : 'REPORT' ;
REQUIRE : 'REQUIRE' ;
RETURN : 'RETURN' ;
ROW : 'ROW' ;
ROWS : 'ROWS' ;
SET : 'SET' ;
SHORTESTPATH : 'shortestPath' ;
SHOW : 'SHOW' ;
SINGLE : 'SINGLE' ;
SKIP_ : 'SKIP' ;
STARTS : 'STARTS' ;
STATUS : 'STATUS' ;
TEXT : 'TEXT' ;
THEN : 'THEN' ;
TRANSACTIONS : 'TRANSACTIONS' ;
TRUE : 'TRUE' ;
TYPED : 'TYPED' ;
UNION : 'UNION' ;
UNIQUE : 'UNIQUE' ;
UNWIND : 'UNWIND' ;
VECTOR : 'VECTOR' ;
WHEN : 'WHEN' ;
WHERE : 'WHERE' ;
WITH : 'WITH' ;
XOR : 'XOR' ;
YIELD : 'YIELD' ;

WORD        : WordStart WordPart* ;
QUOTED_WORD : ('`' ~'`'* '`')+ ;

// An integer takes in the letters that follow it, so that 12x is one bad number.
FLOAT   : Digit* '.' Digit+ Exponent? | Digit+ Exponent ;
INTEGER : Digit WordPart* ;
STRING  : '\'' InSingleQuotes '\'' | '"' InDoubleQuotes '"' ;

LPAREN : '(' ;
RPAREN : ')' ;
LBRACKET : '[' ;
RBRACKET : ']' ;
LBRACE : '{' ;
RBRACE : '}' ;
COMMA : ',' ;
COLON : ':' ;
SEMICOLON : ';' ;
DOT : '.' ;
DOTS : '..' ;
PIPE : '|' ;
DOLLAR : '$' ;
PLUS : '+' ;
MINUS : '-' ;
STAR : '*' ;
SLASH : '/' ;
PERCENT : '%' ;
CARET : '^' ;
EQUAL : '=' ;
NOT_EQUAL : '<>' ;
LESS : '<' ;
AT_MOST : '<=' ;
GREATER : '>' ;
AT_LEAST : '>=' ;
MATCHES : '=~' ;
PLUS_EQUAL : '+=' ;

SPACE   : [\p{White_Space}\u001C-\u001F\uFEFF]+ -> skip ;
COMMENT : ('//' ~[\r\n]* | '/*' InComment '*/') -> skip ;

// No rule takes these two, so the lexer never fails and the parser reports them.
UNCLOSED
  : ('\'' InSingleQuotes '\\'? | '"' InDoubleQuotes '\\'? | '`' ~'`'* | '/*' InComment) EOF
  ;
STRAY : . ;

fragment WordStart options { caseInsensitive = false; } : [\p{ID_Start}\p{Pc}] ;
fragment WordPart options { caseInsensitive = false; } : [\p{ID_Continue}\p{Sc}] ;
fragment Digit          : [0-9] ;
fragment Exponent       : 'E' [+-]? Digit+ ;
fragment InSingleQuotes : (~['\\] | '\\' .)* ;
fragment InDoubleQuotes : (~["\\] | '\\' .)* ;
fragment InComment      : (~'*' | '*'+ ~[*/])* '*'* ;
