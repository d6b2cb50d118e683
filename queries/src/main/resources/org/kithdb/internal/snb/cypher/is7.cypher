// The direct replies to a message, newest first.
MATCH (message:Message {id: $messageId})<-[:REPLY_OF]-(reply:Message)-[:HAS_CREATOR]->(author:Person)
RETURN
  reply.id AS commentId,
  coalesce(reply.content, '') AS commentContent,
  reply.creationDate.epochMillis AS commentCreationDate,
  author.id AS replyAuthorId,
  author.firstName AS replyAuthorFirstName,
  author.lastName AS replyAuthorLastName,
  EXISTS { (message)-[:HAS_CREATOR]->(:Person)-[:KNOWS]-(author) }
    AS isReplyAuthorKnowsOriginalMessageAuthor
ORDER BY commentCreationDate DESC, replyAuthorId, commentId
