// The forum that holds a message's thread, and its moderator.
MATCH (:Message {id: $messageId})-[:REPLY_OF*0..]->(:Post)-[:CONTAINED_IN]->(forum:Forum),
  (forum)-[:HAS_MODERATOR]->(moderator:Person)
RETURN
  forum.id AS forumId,
  forum.title AS forumTitle,
  moderator.id AS moderatorId,
  moderator.firstName AS moderatorFirstName,
  moderator.lastName AS moderatorLastName
