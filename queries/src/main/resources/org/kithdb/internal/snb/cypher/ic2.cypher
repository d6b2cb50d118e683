// The newest messages of a person's friends, up to a date.
MATCH (:Person {id: $personId})-[:KNOWS]-(friend:Person)<-[:HAS_CREATOR]-(message:Message)
WHERE message.creationDate <= datetime({epochMillis: $maxDate})
RETURN
  friend.id AS personId,
  friend.firstName AS personFirstName,
  friend.lastName AS personLastName,
  message.id AS messageId,
  coalesce(message.content, message.imageFile, '') AS messageContent,
  message.creationDate.epochMillis AS messageCreationDate
ORDER BY message.creationDate DESC, messageId
LIMIT 20
