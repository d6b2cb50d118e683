// Adds a forum.
MATCH (moderator:Person {id: $moderatorPersonId})
CREATE (forum:Forum {
  id: $forumId,
  title: $forumTitle,
  creationDate: datetime({epochMillis: $creationDate})
})-[:HAS_MODERATOR]->(moderator)
WITH forum
MATCH (tag:Tag)
WHERE tag.id IN $tagIds
CREATE (forum)-[:HAS_TAG]->(tag)
