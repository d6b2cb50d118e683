// Reading a file, and writing in batches.
parser grammar Loading;

loadCsv : LOAD CSV (WITH HEADERS)? FROM expression AS variable (FIELDTERMINATOR STRING)? ;

inTransactions : IN ((INTEGER | parameter)? CONCURRENT)? TRANSACTIONS batchOption* ;

batchOption
  : OF expression (ROW | ROWS)          # batchSize
  | ON ERROR (CONTINUE | BREAK | FAIL)  # onError
  | REPORT STATUS AS variable           # reportStatus
  ;
