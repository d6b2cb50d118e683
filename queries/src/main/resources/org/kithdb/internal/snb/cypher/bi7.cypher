// The tags of the replies that turn away from a tag.
MATCH (tag:Tag {name: $tag})<-[:HAS_TAG]-(:Message)<-[:REPLY_OF]-(reply:Message)-[:HAS_TAG]->(related:Tag)
WHERE NOT (reply)-[:HAS_TAG]->(tag)
WITH related, count(*) AS count
RETURN related.name AS relatedTagName, count
ORDER BY count DESC, relatedTagName
LIMIT 100
