// Commands about indexes and constraints, and listings.
parser grammar Commands;

command
  : CREATE kind=(RANGE | TEXT | POINT | FULLTEXT | VECTOR)? INDEX title? ifNotExists?
    FOR bearer ON (properties | eachOf) settings?                              # createIndex
  | CREATE INDEX ON labelled                                                   # createIndexOn
  | CREATE CONSTRAINT title? ifNotExists? constraint settings?                 # createConstraint
  | DROP (INDEX | CONSTRAINT) title (IF EXISTS)?                               # dropByName
  | DROP INDEX ON labelled                                                     # dropIndexOn
  | DROP CONSTRAINT constraint                                                 # dropConstraintOn
  | SHOW listed shownRows                                                      # show
  | SHOW (TRANSACTION | TRANSACTIONS) transactionIds? shownRows                # showTransactions
  | TERMINATE (TRANSACTION | TRANSACTIONS) transactionIds shownRows            # terminate
  ;

listed      : ~(TRANSACTION | TRANSACTIONS | YIELD | WHERE | RETURN | ';') ~(YIELD | WHERE | RETURN | ';')* ;
shownRows   : (where | YIELD shown=projection where? (RETURN result=projection)?)? ;
title       : variable | parameter ;
settings    : OPTIONS (map | parameter) ;
eachOf      : EACH '[' keyOf (',' keyOf)* ']' ;
ifNotExists : IF NOT EXISTS ;
labelled    : ':' label=name '(' keys+=name (',' keys+=name)* ')' ;
properties  : keyOf | '(' keyOf (',' keyOf)* ')' ;
keyOf       : variable '.' name ;
constraint  : (FOR | ON) bearer (REQUIRE | ASSERT) properties requirement ;
typeName    : (name | '<' | '>' | '|')+ ;

transactionIds : transactionId (',' transactionId)* | '[' transactionId (',' transactionId)* ']' ;
transactionId  : STRING | parameter ;

bearer
  : '(' variable ':' name ('|' name)* ')'
  | LINKED_LPAREN ')' '<'? '-' '[' variable ':' name ('|' name)* ']' '-' '>'? '(' ')'
  ;

requirement
  : IS entity=(NODE | REL | RELATIONSHIP)? (UNIQUE | KEY)
  | IS NOT NULL
  | (IS? ':' ':' | IS TYPED) typeName
  ;
