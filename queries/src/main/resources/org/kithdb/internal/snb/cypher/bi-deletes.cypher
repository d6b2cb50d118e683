// The deletes of a day's batch. Each statement stands under its name, and takes a list of $rows.
// Replies go before their parents, so that no reply is given a new root on its way out.

// Person LIKES Post
UNWIND $rows AS row
MATCH (:Person {id: row.source})-[edge:LIKES]->(:Message:Post {id: row.target})
DELETE edge

// Person LIKES Comment
UNWIND $rows AS row
MATCH (:Person {id: row.source})-[edge:LIKES]->(:Message:Comment {id: row.target})
DELETE edge

// Forum HAS_MEMBER Person
UNWIND $rows AS row
MATCH (:Forum {id: row.source})-[edge:HAS_MEMBER]->(:Person {id: row.target})
DELETE edge

// Person KNOWS Person
UNWIND $rows AS row
MATCH (:Person {id: row.source})-[edge:KNOWS]-(:Person {id: row.target})
DELETE edge

// Comment
UNWIND $rows AS row
MATCH (:Message:Comment {id: row.id})<-[:REPLY_OF*0..]-(message:Message)
WITH collect(DISTINCT message) AS thread
FOREACH (message IN reverse(thread) | DETACH DELETE message)

// Post
UNWIND $rows AS row
MATCH (:Message:Post {id: row.id})<-[:REPLY_OF*0..]-(message:Message)
WITH collect(DISTINCT message) AS thread
FOREACH (message IN reverse(thread) | DETACH DELETE message)

// Forum
UNWIND $rows AS row
MATCH (forum:Forum {id: row.id})
WITH DISTINCT forum
CALL {
  WITH forum
  MATCH (forum)<-[:CONTAINED_IN]-(:Message)<-[:REPLY_OF*0..]-(message:Message)
  WITH collect(DISTINCT message) AS thread
  FOREACH (message IN reverse(thread) | DETACH DELETE message)
}
DETACH DELETE forum

// Person
UNWIND $rows AS row
MATCH (person:Person {id: row.id})
WITH DISTINCT person
WITH person, [
  (person)<-[:HAS_MODERATOR]-(forum:Forum)
  WHERE forum.title STARTS WITH 'Wall ' OR forum.title STARTS WITH 'Album '
  | forum
] AS forums
CALL {
  WITH person, forums
  CALL {
    WITH person
    MATCH (person)<-[:HAS_CREATOR]-(top:Message)
    RETURN top
    UNION
    WITH forums
    UNWIND forums AS forum
    MATCH (forum)<-[:CONTAINED_IN]-(top:Message)
    RETURN top
  }
  MATCH (top)<-[:REPLY_OF*0..]-(message:Message)
  WITH collect(DISTINCT message) AS thread
  FOREACH (message IN reverse(thread) | DETACH DELETE message)
}
FOREACH (forum IN forums | DETACH DELETE forum)
DETACH DELETE person
