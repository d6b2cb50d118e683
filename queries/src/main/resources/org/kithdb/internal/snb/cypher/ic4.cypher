// Tags that a person's friends first posted about in a period.
MATCH (:Person {id: $personId})-[:KNOWS]-(:Person)<-[:HAS_CREATOR]-(post:Post)-[:HAS_TAG]->(tag:Tag)
WHERE post.creationDate < datetime({epochMillis: $startDate}) + duration({days: $durationDays})
WITH tag, count(*) AS postCount, min(post.creationDate) AS firstUse
WHERE firstUse >= datetime({epochMillis: $startDate})
RETURN tag.name AS tagName, postCount
ORDER BY postCount DESC, tagName
LIMIT 10
