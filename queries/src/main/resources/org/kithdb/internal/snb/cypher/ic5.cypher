// Forums that people within two hops joined after a date, by their posts there.
MATCH (person:Person {id: $personId})-[:KNOWS*1..2]-(friend:Person),
  (friend)<-[membership:HAS_MEMBER]-(forum:Forum)
WHERE friend <> person AND membership.joinDate > datetime({epochMillis: $minDate})
WITH forum, collect(DISTINCT friend) AS joiners
OPTIONAL MATCH (forum)<-[:CONTAINED_IN]-(post:Post)-[:HAS_CREATOR]->(author:Person)
WHERE author IN joiners
WITH forum, count(post) AS postCount
RETURN forum.title AS forumTitle, postCount
ORDER BY postCount DESC, forum.id
LIMIT 20
