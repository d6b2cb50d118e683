// The messages before a moment, by year, kind and length. Photos count only towards the whole.
MATCH (message:Message)
WHERE message.creationDate < $datetime
WITH
  message.creationDate.year AS year,
  message:Comment AS isComment,
  CASE
    WHEN message.length = 0 THEN -1
    WHEN message.length < 40 THEN 0
    WHEN message.length < 80 THEN 1
    WHEN message.length < 160 THEN 2
    ELSE 3
  END AS category,
  count(*) AS messages,
  sum(message.length) AS characters
WITH
  sum(messages) AS whole,
  collect({year: year, isComment: isComment, category: category, messages: messages, characters: characters}) AS groups
UNWIND groups AS group
WITH group, whole
WHERE group.category >= 0
RETURN
  group.year AS year,
  group.isComment AS isComment,
  group.category AS lengthCategory,
  group.messages AS messageCount,
  toFloat(group.characters) / group.messages AS averageMessageLength,
  group.characters AS sumMessageLength,
  toFloat(group.messages) / whole AS percentageOfMessages
ORDER BY year DESC, isComment, lengthCategory
