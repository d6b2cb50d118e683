// Kith's Cypher. Every choice is settled by the next few tokens, so parsing takes linear time.
// Where the language would need more, Brackets has told the kinds of opening bracket apart.
grammar Cypher;

import Commands, Loading;

options { caseInsensitive = true; }

// Brackets makes the first three: a "(" that opens a node with an edge after it, a "[" that opens a
// comprehension, and the "|" before the body of a loop. CallKeywords makes the others.
tokens { LINKED_LPAREN, COMPREHENSION_LBRACKET, BODY_PIPE, TRIM, TRIM_SIDE, TRIM_FROM, ALL_ROWS }

statement : preamble* use? (command | query) ';'? EOF ;
preamble  : EXPLAIN | PROFILE | CYPHER version=(INTEGER | FLOAT)? tuning* ;
tuning    : key=name '=' value=name ;
use       : USE name ('.' name)* ;

// Clauses

query  : branch (union use? branch)* ;
union  : UNION (ALL | DISTINCT)? ;
branch : paging* (projecting | clause paging*)+ ;

// Apart from the other clauses, since a projection takes in the paging that follows it.
projecting
  : WITH projection (where paging*)?                               # with
  | RETURN projection                                              # return
  ;

clause
  : OPTIONAL? MATCH patterns hint* where?                          # match
  | UNWIND expression AS variable                                  # unwind
  | OPTIONAL? CALL imports? '{' use? query '}' inTransactions?     # callSubquery
  | loadCsv                                                        # load
  | OPTIONAL? CALL name ('.' name)* arguments? (YIELD yields)?     # callProcedure
  | (CREATE | INSERT) patterns                                     # create
  | MERGE pattern mergeAction*                                     # merge
  | SET assignments                                                # set
  | REMOVE removal (',' removal)*                                  # remove
  | (DETACH | NODETACH)? DELETE expressions                        # delete
  | FOREACH '(' variable IN expression BODY_PIPE branch ')'        # forEach
  | FINISH                                                         # finish
  ;

where : WHERE expression ;

hint
  : USING (RANGE | TEXT | POINT)? INDEX SEEK? variable ':' label=name '(' name (',' name)* ')'
  | USING SCAN variable ':' label=name
  | USING JOIN ON variable (',' variable)*
  ;

projection  : DISTINCT? ('*' | item) (',' item)* paging* ;
paging      : ORDER BY sortKey (',' sortKey)* | (SKIP_ | OFFSET | LIMIT) expression ;
imports     : '(' ('*' | variable (',' variable)*)? ')' ;
item        : expression (AS variable)? ;
sortKey     : expression (ASC | ASCENDING | DESC | DESCENDING)? ;
arguments   : open expressions? ')' ;
yields      : '*' | yieldItem (',' yieldItem)* where? ;
yieldItem   : (name AS)? variable ;
mergeAction : ON (CREATE | MATCH) SET assignments ;
assignments : assignment (',' assignment)* ;
assignment  : target (('=' | '+=') expression | labels+) ;
removal     : target labels* ;
target      : atom accessor* ;
accessor    : '.' name | '[' expression ']' ;

// Patterns

patterns : pattern (',' pattern)* ;
pattern  : (variable '=')? (shortest | pathSelector? chain) ;
shortest : (SHORTESTPATH | ALLSHORTESTPATHS) '(' chain ')' ;
chain    : (stretch | subpath)+ ;
stretch  : open node ')' (edge times? open node ')')* ;
subpath  : '(' (variable '=')? chain where? ')' times? ;
times    : '+' | '*' | '{' (min=INTEGER (',' max=INTEGER?)? | ',' max=INTEGER?) '}' ;
node     : variable? labels* (map | parameter)? where? ;
edge     : '<'? '-' ('[' variable? labels? length? (map | parameter)? where? ']')? '-' '>'? ;
length   : '*' min=INTEGER? ('..' max=INTEGER?)? ;
open     : '(' | LINKED_LPAREN ;

pathSelector
  : (ANY (SHORTEST | INTEGER)? | ALL SHORTEST?) (PATH | PATHS)?
  | SHORTEST (INTEGER (PATH | PATHS)? (GROUP | GROUPS)? | (PATH | PATHS)? (GROUP | GROUPS))
  ;

// Label expressions. After IS, the words that begin another test cannot be the first label.

labels     : (':' labelTerm | IS firstLabel) labelTail* ;
labelTail  : ('|' ':'? | '&') labelTerm ;
labelTerm  : '!'* (name | labelForm) ;
firstLabel : '!' labelTerm | word | callWord | reservedWord | labelForm ;
labelForm  : '%' | '$' (ALL | ANY)? '(' expression ')' | '(' labelTerm labelTail* ')' ;

// Types. TypeBuilder knows their names, and Brackets makes a LIST of the ANY in ANY<...>.

type       : typePart ('|' typePart)* ;
typePart   : typeBase notNull? listSuffix* ;
listSuffix : (LIST | ARRAY) notNull? ;
notNull    : NOT NULL | '!' ;

typeBase
  : (LIST | ARRAY) '<' type '>'
  | (TIME | TIMESTAMP) (WITH | WORD) TIME? WORD
  | (WORD | ANY | NODE | PATH | POINT | RELATIONSHIP)+ TIME?
  | NULL
  ;

// Expressions, from the operator that binds tightest

expression
  : atom                                                                      # primary
  | expression '.' name                                                       # lookup
  | expression '[' from=expression? ('..' to=expression?)? ']'                # subscript
  | expression labels                                                         # hasLabels
  | op=('+' | '-') expression                                                 # prefix
  | expression op='^' expression                                              # binary
  | expression op=('*' | '/' | '%') expression                                # binary
  | expression op=('+' | '-' | '||') expression                               # binary
  | expression (op=(IN | CONTAINS | '=~') | op=(STARTS | ENDS) WITH) expression  # binary
  | expression test                                                           # tested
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
  | CASE subject=expression? alternative+ (ELSE otherwise=expression)? END    # case
  | COMPREHENSION_LBRACKET filter (BODY_PIPE expression)? ']'                 # listComprehension
  | COMPREHENSION_LBRACKET pattern where? BODY_PIPE expression ']'            # patternComprehension
  | (ALL | ANY | NONE | SINGLE) '(' filter ')'                                # quantifier
  | REDUCE '(' total=variable '=' initial=expression ','
    each=variable IN source=expression BODY_PIPE step=expression ')'          # reduce
  | (LINKED_LPAREN node ')' edge)+ '(' node ')'                               # patternTest
  | shortest                                                                  # shortestValue
  | (EXISTS | COUNT | COLLECT) '{' (use? query | patterns where?) '}'         # subquery
  | TRIM '(' TRIM_SIDE? unwanted=expression? TRIM_FROM source=expression ')'  # trim
  | function open ('*' | (DISTINCT | ALL_ROWS)? expressions)? ')'             # invocation
  | plainName '{' (selector (',' selector)*)? '}'                             # mapProjection
  | variable                                                                  # variableValue
  ;

test
  : IS NOT? NULL                                                              # nullTest
  | (IS NOT? (TYPED | ':' ':') | ':' ':') type                                # typeTest
  | IS NOT? WORD? NORMALIZED                                                  # normalTest
  ;

when
  : op=('=' | '<>' | '<' | '<=' | '>' | '>=' | '=~') expression
  | op=(STARTS | ENDS) WITH expression
  | test
  | expression
  ;

alternative : WHEN when (',' when)* THEN expression ;
expressions : expression (',' expression)* ;
filter      : variable IN expression where? ;
map         : '{' (name ':' expression (',' name ':' expression)*)? '}' ;
selector    : '.' ('*' | name) | name ':' expression | variable ;
parameter   : '$' (name | INTEGER) ;
function    : plainName ('.' name)* | COLLECT | COUNT | EXISTS ;

// Names. Any word may be a label, a type or a key; only the words that give a query its shape
// cannot be variables.

plainName : word | NORMALIZED | TYPED ;
variable  : plainName | callWord ;
name      : variable | reservedWord | NOT | NULL ;

word
  : WORD | QUOTED_WORD
  | ARRAY | ASC | ASCENDING | ASSERT | BREAK | BY | CALL | CONCURRENT | CONSTRAINT | CONSTRAINTS
  | CONTAINS | CONTINUE | CSV | CYPHER | DESC | DESCENDING | DETACH | DROP | EACH | END | ENDS
  | ERROR | EXPLAIN | FAIL | FIELDTERMINATOR | FINISH | FOR | FOREACH | FROM | FULLTEXT | GROUP
  | GROUPS | HEADERS | IF | INDEX | INDEXES | INSERT | JOIN | KEY | LIMIT | LIST | LOAD | LOOKUP
  | NODE | NODETACH | OF | OFFSET | ON | OPTIONAL | OPTIONS | ORDER | PATH | PATHS | POINT
  | PROFILE | RANGE | REL | RELATIONSHIP | REPORT | REQUIRE | ROW | ROWS | SCAN | SEEK | SHORTEST
  | SHOW | SKIP_ | STARTS | STATUS | TERMINATE | TEXT | TIME | TIMESTAMP | TRANSACTION
  | TRANSACTIONS | UNIQUE | USE | USING | VECTOR | YIELD
  ;

callWord
  : ALL | ALLSHORTESTPATHS | ANY | COLLECT | COUNT | EXISTS | NONE | REDUCE | SHORTESTPATH | SINGLE
  ;

reservedWord
  : AND | AS | CASE | CREATE | DELETE | DISTINCT | ELSE | FALSE | IN | IS | MATCH | MERGE | OR
  | REMOVE | RETURN | SET | THEN | TRUE | UNION | UNWIND | WHEN | WHERE | WITH | XOR
  ;

// Tokens. The keywords come first, then the other words.

ALL : 'ALL' ;
ALLSHORTESTPATHS : 'allShortestPaths' ;
AND : 'AND' ;
ANY : 'ANY' ;
ARRAY : 'ARRAY' ;
AS : 'AS' ;
ASC : 'ASC' ;
ASCENDING : 'ASCENDING' ;
ASSERT : 'ASSERT' ;
BREAK : 'BREAK' ;
BY : 'BY' ;
CALL : 'CALL' ;
CASE : 'CASE' ;
COLLECT : 'COLLECT' ;
CONCURRENT : 'CONCURRENT' ;
CONSTRAINT : 'CONSTRAINT' ;
CONSTRAINTS : 'CONSTRAINTS' ;
CONTAINS : 'CONTAINS' ;
CONTINUE : 'CONTINUE' ;
COUNT : 'COUNT' ;
CREATE : 'CREATE' ;
CSV : 'CSV' ;
CYPHER : 'CYPHER' ;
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
FINISH : 'FINISH' ;
FOR : 'FOR' ;
FOREACH : 'FOREACH' ;
FROM : 'FROM' ;
FULLTEXT : 'FULLTEXT' ;
GROUP : 'GROUP' ;
GROUPS : 'GROUPS' ;
HEADERS : 'HEADERS' ;
IF : 'IF' ;
IN : 'IN' ;
INDEX : 'INDEX' ;
INDEXES : 'INDEXES' ;
INSERT : 'INSERT' ;
IS : 'IS' ;
JOIN : 'JOIN' ;
KEY : 'KEY' ;
LIMIT : 'LIMIT' ;
LIST : 'LIST' ;
LOAD : 'LOAD' ;
LOOKUP : 'LOOKUP' ;
MATCH : 'MATCH' ;
MERGE : 'MERGE' ;
NODE : 'NODE' ;
NODETACH : 'NODETACH' ;
NONE : 'NONE' ;
NORMALIZED : 'NORMALIZED' ;
NOT : 'NOT' ;
NULL : 'NULL' ;
OF : 'OF' ;
OFFSET : 'OFFSET' ;
ON : 'ON' ;
OPTIONAL : 'OPTIONAL' ;
OPTIONS : 'OPTIONS' ;
OR : 'OR' ;
ORDER : 'ORDER' ;
PATH : 'PATH' ;
PATHS : 'PATHS' ;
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
SCAN : 'SCAN' ;
SEEK : 'SEEK' ;
SET : 'SET' ;
SHORTEST : 'SHORTEST' ;
SHORTESTPATH : 'shortestPath' ;
SHOW : 'SHOW' ;
SINGLE : 'SINGLE' ;
SKIP_ : 'SKIP' ;
STARTS : 'STARTS' ;
STATUS : 'STATUS' ;
TERMINATE : 'TERMINATE' ;
TEXT : 'TEXT' ;
THEN : 'THEN' ;
TIME : 'TIME' ;
TIMESTAMP : 'TIMESTAMP' ;
TRANSACTION : 'TRANSACTION' ;
TRANSACTIONS : 'TRANSACTIONS' ;
TRUE : 'TRUE' ;
TYPED : 'TYPED' ;
UNION : 'UNION' ;
UNIQUE : 'UNIQUE' ;
UNWIND : 'UNWIND' ;
USE : 'USE' ;
USING : 'USING' ;
VECTOR : 'VECTOR' ;
WHEN : 'WHEN' ;
WHERE : 'WHERE' ;
WITH : 'WITH' ;
XOR : 'XOR' ;
YIELD : 'YIELD' ;

WORD        : WordStart WordPart* ;
QUOTED_WORD : ('`' ~'`'* '`')+ ;

// An integer takes in the letters that follow it, so that 12x is one bad number.
FLOAT   : Digits? '.' Digits Exponent? | Digits Exponent ;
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
CONCAT : '||' ;
AMPERSAND : '&' ;
BANG : '!' ;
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
fragment Digits         : Digit ('_'? Digit)* ;
fragment Exponent       : 'E' [+-]? Digits ;
fragment InSingleQuotes : (~['\\] | '\\' .)* ;
fragment InDoubleQuotes : (~["\\] | '\\' .)* ;
fragment InComment      : (~'*' | '*'+ ~[*/])* '*'* ;
