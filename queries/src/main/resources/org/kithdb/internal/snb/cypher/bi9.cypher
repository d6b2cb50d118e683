// The people whose threads of a period drew the most messages in it.
MATCH (person:Person)<-[:HAS_CREATOR]-(post:Post)<-[:REPLY_OF*0..]-(message:Message)
WHERE post.creationDate >= datetime({date: $startDate}) AND post.creationDate <= datetime({date: $endDate})
  AND message.creationDate >= datetime({date: $startDate}) AND message.creationDate <= datetime({date: $endDate})
WITH person, count(*) AS messageCount
ORDER BY messageCount DESC, person.id
LIMIT 100
MATCH (person)<-[:HAS_CREATOR]-(post:Post)
WHERE post.creationDate >= datetime({date: $startDate}) AND post.creationDate <= datetime({date: $endDate})
WITH person, messageCount, count(*) AS threadCount
RETURN
  person.id AS personId,
  person.firstName AS personFirstName,
  person.lastName AS personLastName,
  threadCount,
  messageCount
ORDER BY messageCount DESC, personId
