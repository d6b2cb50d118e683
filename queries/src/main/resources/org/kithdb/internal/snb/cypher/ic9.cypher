// The newest messages from within two hops, before a date.
MATCH (person:Person {id: $personId})-[:KNOWS*1..2]-(friend:Person)<-[:HAS_CREATOR]-(message:Message)
WHERE friend <> person AND message.creationDate < datetime({epochMillis: $maxDate})
WITH DISTINCT friend, message
RETURN
  friend.id AS personId,
  friend.firstName AS personFirstName,
  friend.lastName AS personLastName,
  message.id AS messageId,
  coalesce(message.content, message.imageFile, '') AS messageContent,
  message.creationDate.epochMillis AS messageCreationDate
ORDER BY message.creationDate DESC, messageId
LIMIT 20
