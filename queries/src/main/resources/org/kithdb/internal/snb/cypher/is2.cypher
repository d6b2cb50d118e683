// A person's newest messages, each with the post that began its thread.
MATCH (:Person {id: $personId})<-[:HAS_CREATOR]-(message:Message)
WHERE message.creationDate IS NOT NULL
WITH message
ORDER BY message.creationDate DESC, message.id
LIMIT 10
MATCH (message)-[:REPLY_OF*0..]->(post:Post)-[:HAS_CREATOR]->(author:Person)
RETURN
  message.id AS messageId,
  coalesce(message.content, message.imageFile, '') AS messageContent,
  message.creationDate.epochMillis AS messageCreationDate,
  post.id AS originalPostId,
  author.id AS originalPostAuthorId,
  author.firstName AS originalPostAuthorFirstName,
  author.lastName AS originalPostAuthorLastName
ORDER BY messageCreationDate DESC, messageId
