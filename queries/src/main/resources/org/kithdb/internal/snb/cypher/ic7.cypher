// The people who most recently liked a person's messages.
MATCH (person:Person {id: $personId})<-[:HAS_CREATOR]-(:Message)<-[like:LIKES]-(liker:Person)
WITH person, liker, max(like.creationDate) AS likedAt
ORDER BY likedAt DESC, liker.id
LIMIT 20
MATCH (person)<-[:HAS_CREATOR]-(liked:Message)<-[:LIKES {creationDate: likedAt}]-(liker)
WITH person, liker, likedAt, min(liked.id) AS messageId
MATCH (message:Message {id: messageId})
RETURN
  liker.id AS personId,
  liker.firstName AS personFirstName,
  liker.lastName AS personLastName,
  likedAt.epochMillis AS likeCreationDate,
  messageId,
  coalesce(message.content, message.imageFile, '') AS messageContent,
  (likedAt.epochMillis - message.creationDate.epochMillis) / 60000 AS minutesLatency,
  NOT EXISTS { (person)-[:KNOWS]-(liker) } AS isNew
ORDER BY likeCreationDate DESC, personId
