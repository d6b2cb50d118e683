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
  | SHOW listed (where | YIELD shown=projection where? (RETURN result=projection)?)?  # show
  ;

listed      : ~(YIELD | WHERE | RETURN | ';')+ ;
title       : variable | parameter ;
settings    : OPTIONS (map | parameter) ;
eachOf      : EACH '[' keyOf (',' keyOf)* ']' ;
ifNotExists : IF NOT EXISTS ;
labelled    : ':' label=name '(' keys+=name (',' keys+=name)* ')' ;
properties  : keyOf | '(' keyOf (',' keyOf)* ')' ;
keyOf       : variable '.' name ;
constraint  : (FOR | ON) bearer (REQUIRE | ASSERT) properties requirement ;
typeName    : (name | '<' | '>' | '|')+ ;

bearer
  : '(' variable ':' name ('|' name)* ')'
  | LINKED_LPAREN ')' '<'? '-' '[' variable ':' name ('|' name)* ']' '-' '>'? '(' ')'
  ;

requirement
  : IS entity=(NODE | REL | RELATIONSHIP)? (UNIQUE | KEY)
  | IS NOT NULL
  | (IS? ':' ':' | IS TYPED) typeName
  ;
