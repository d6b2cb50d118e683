// The newest messages from within two hops, before a date.
MATCH (person:Person {id: $personId})-[:KNOWS*1..2]-(friend:Person)
WHERE friend <> person
WITH DISTINCT friend
MATCH (friend)<-[:HAS_CREATOR]-(message:Message)
WHERE message.creationDate < datetime({epochMillis: $maxDate})
RETURN
  friend.id AS personId,
  friend.firstName AS personFirstName,
  friend.lastName AS personLastName,
  message.id AS messageId,
  coalesce(message.content, message.imageFile, '') AS messageContent,
  message.creationDate.epochMillis AS messageCreationDate
ORDER BY message.creationDate DESC, messageId
LIMIT 20
