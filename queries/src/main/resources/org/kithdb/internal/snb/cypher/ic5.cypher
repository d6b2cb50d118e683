// Forums that people within two hops joined after a date, by their posts there.
MATCH (person:Person {id: $personId})-[:KNOWS*1..2]-(friend:Person),
  (friend)<-[membership:HAS_MEMBER]-(forum:Forum)
WHERE friend <> person AND membership.joinDate > datetime({epochMillis: $minDate})
WITH DISTINCT friend, membership, forum
WITH forum, sum(COUNT { (forum)<-[:CONTAINED_IN]-(:Post)-[:HAS_CREATOR]->(friend) }) AS postCount
RETURN forum.title AS forumTitle, postCount
ORDER BY postCount DESC, forum.id
LIMIT 20
