// The authors on a tag, by their messages and the replies and likes that those drew.
MATCH (:Tag {name: $tag})<-[:HAS_TAG]-(message:Message)-[:HAS_CREATOR]->(person:Person)
WITH
  person,
  sum(COUNT { (message)<-[:REPLY_OF]-() }) AS replyCount,
  sum(COUNT { (message)<-[:LIKES]-() }) AS likeCount,
  count(*) AS messageCount
RETURN
  person.id AS personId,
  replyCount,
  likeCount,
  messageCount,
  messageCount + 2 * replyCount + 10 * likeCount AS score
ORDER BY score DESC, personId
LIMIT 100
