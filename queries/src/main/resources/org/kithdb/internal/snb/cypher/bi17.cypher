// The people whose message on a tag was later discussed, by two members of its forum, in a forum
// that they are not in. Only a person's first message in a forum matters.
MATCH (tag:Tag {name: $tag})
CALL {
  WITH tag
  MATCH (tag)<-[:HAS_TAG]-(message:Message)-[:HAS_CREATOR]->(person:Person),
    (message)-[:REPLY_OF*0..]->(:Message)-[:CONTAINED_IN]->(forum:Forum)
  WITH forum, person, min(message.creationDate) AS first
  RETURN forum, {person: person, due: first + duration({hours: $delta})} AS origin, null AS echo
  UNION ALL
  WITH tag
  MATCH (tag)<-[:HAS_TAG]-(reply:Message)-[:REPLY_OF]->(message:Message)-[:HAS_TAG]->(tag),
    (reply)-[:HAS_CREATOR]->(replier:Person),
    (message)-[:HAS_CREATOR]->(author:Person)
  WHERE author <> replier
  MATCH (message)-[:REPLY_OF*0..]->(:Message)-[:CONTAINED_IN]->(elsewhere:Forum)
  WITH DISTINCT message, elsewhere, author, replier
  MATCH (author)<-[:HAS_MEMBER]-(forum:Forum)-[:HAS_MEMBER]->(replier)
  WHERE forum <> elsewhere
  WITH DISTINCT forum, message, elsewhere
  RETURN forum, null AS origin, {message: message, forum: elsewhere} AS echo
}
WITH forum, collect(origin) AS origins, collect(echo) AS echoes
UNWIND origins AS origin
WITH echoes, origin.person AS person, origin.due AS due
UNWIND echoes AS echo
WITH person, due, echo.message AS message, echo.forum AS elsewhere
WHERE message.creationDate > due AND NOT (elsewhere)-[:HAS_MEMBER]->(person)
WITH person, count(DISTINCT message) AS messageCount
RETURN person.id AS person1Id, messageCount
ORDER BY messageCount DESC, person1Id
LIMIT 10
