// The people whose message on a tag was later discussed, by two members of its forum, in a forum
// that they are not in. Only a person's first message in a forum matters.
MATCH (tag:Tag {name: $tag})
CALL {
  WITH tag
  MATCH (tag)<-[:HAS_TAG]-(message:Message)-[:HAS_CREATOR]->(person:Person),
    (message)-[:REPLY_OF*0..]->(:Message)-[:CONTAINED_IN]->(forum:Forum)
  WITH forum, person, min(message.creationDate) AS first
  RETURN forum, collect({person: person, due: first + duration({hours: $delta})}) AS origins
}
WITH tag, collect(forum) AS forums, collect({forum: forum, origins: origins}) AS sources
CALL {
  WITH sources
  UNWIND sources AS source
  RETURN source.forum AS forum, source.origins AS origins, null AS echo
  UNION ALL
  WITH tag, forums
  MATCH (tag)<-[:HAS_TAG]-(reply:Message)-[:REPLY_OF]->(message:Message)-[:HAS_TAG]->(tag),
    (reply)-[:HAS_CREATOR]->(replier:Person),
    (message)-[:HAS_CREATOR]->(author:Person)
  WHERE author <> replier
  MATCH (message)-[:REPLY_OF*0..]->(:Message)-[:CONTAINED_IN]->(elsewhere:Forum)
  WITH DISTINCT forums, message, elsewhere, author, replier
  MATCH (author)<-[:HAS_MEMBER]-(forum:Forum)-[:HAS_MEMBER]->(replier)
  WHERE forum IN forums AND forum <> elsewhere
  WITH DISTINCT forum, message, elsewhere
  RETURN forum, null AS origins, {message: message, forum: elsewhere} AS echo
}
WITH forum, head(collect(origins)) AS origins, collect(echo) AS echoes
UNWIND echoes AS echo
WITH origins, echo.message AS message, echo.forum AS elsewhere
UNWIND origins AS origin
WITH origin.person AS person, message, elsewhere
WHERE message.creationDate > origin.due AND NOT (elsewhere)-[:HAS_MEMBER]->(person)
WITH person, count(DISTINCT message) AS messageCount
RETURN person.id AS person1Id, messageCount
ORDER BY messageCount DESC, person1Id
LIMIT 10
