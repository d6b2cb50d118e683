// How many people wrote each number of short, recent messages in threads of some languages.
CALL {
  MATCH (post:Post)<-[:REPLY_OF*0..]-(message:Message)-[:HAS_CREATOR]->(person:Person)
  WHERE post.language IN $languages
    AND message.creationDate > datetime({date: $startDate})
    AND message.length > 0 AND message.length < $lengthThreshold
  RETURN person, count(*) AS messages
  UNION ALL
  MATCH (person:Person)
  RETURN person, 0 AS messages
}
WITH person, sum(messages) AS messageCount
RETURN messageCount, count(*) AS personCount
ORDER BY personCount DESC, messageCount DESC
