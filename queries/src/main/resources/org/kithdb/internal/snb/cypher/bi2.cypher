// How the use of a class's tags changed from one stretch of 100 days to the next.
MATCH (:TagClass {name: $tagClass})<-[:HAS_TYPE]-(tag:Tag)
OPTIONAL MATCH (tag)<-[:HAS_TAG]-(message:Message)
WHERE message.creationDate >= datetime({date: $date})
  AND message.creationDate < datetime({date: $date}) + duration({days: 200})
WITH
  tag,
  count(message) AS uses,
  count(CASE WHEN message.creationDate < datetime({date: $date}) + duration({days: 100}) THEN 1 END) AS early
RETURN tag.name AS tagName, early AS countWindow1, uses - early AS countWindow2, abs(uses - 2 * early) AS diff
ORDER BY diff DESC, tagName
LIMIT 100
