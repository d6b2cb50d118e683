// The forums moderated from a country that have the most messages on a class's tags.
MATCH (:TagClass {name: $tagClass})<-[:HAS_TYPE]-(:Tag)<-[:HAS_TAG]-(message:Message)
WITH DISTINCT message
MATCH (message)-[:REPLY_OF*0..]->(:Message)-[:CONTAINED_IN]->(forum:Forum)
WITH forum, count(*) AS messageCount
MATCH (forum)-[:HAS_MODERATOR]->(moderator:Person)-[:IS_LOCATED_IN]->(:Place)-[:IS_PART_OF]->(:Place {name: $country})
WITH forum, moderator, messageCount
ORDER BY messageCount DESC, forum.id
LIMIT 20
RETURN
  forum.id AS forumId,
  forum.title AS forumTitle,
  forum.creationDate AS forumCreationDate,
  moderator.id AS personId,
  messageCount
ORDER BY messageCount DESC, forumId
