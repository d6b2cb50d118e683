// Tags that appear beside a given tag on posts from within two hops.
MATCH (person:Person {id: $personId})-[:KNOWS*1..2]-(friend:Person),
  (friend)<-[:HAS_CREATOR]-(post:Post)-[:HAS_TAG]->(:Tag {name: $tagName})
WHERE friend <> person
WITH DISTINCT post
MATCH (post)-[:HAS_TAG]->(other:Tag)
WHERE other.name <> $tagName
WITH other, count(*) AS postCount
RETURN other.name AS tagName, postCount
ORDER BY postCount DESC, tagName
LIMIT 10
