// The newest direct replies to a person's messages.
MATCH (:Person {id: $personId})<-[:HAS_CREATOR]-(:Message)<-[:REPLY_OF]-(reply:Message)
MATCH (reply)-[:HAS_CREATOR]->(author:Person)
WHERE reply.creationDate IS NOT NULL
RETURN
  author.id AS personId,
  author.firstName AS personFirstName,
  author.lastName AS personLastName,
  reply.creationDate.epochMillis AS commentCreationDate,
  reply.id AS commentId,
  coalesce(reply.content, '') AS commentContent
ORDER BY reply.creationDate DESC, commentId
LIMIT 20
