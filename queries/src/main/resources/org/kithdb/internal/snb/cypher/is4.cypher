// A message's text and date.
MATCH (message:Message {id: $messageId})
RETURN
  coalesce(message.content, message.imageFile, '') AS messageContent,
  message.creationDate.epochMillis AS messageCreationDate
