// Forums that people within two hops joined after a date, by their posts there.
MATCH (person:Person {id: $personId})-[:KNOWS*1..2]-(friend:Person)
WHERE friend <> person
WITH DISTINCT friend
MATCH (friend)<-[membership:HAS_MEMBER]-(forum:Forum)
WHERE membership.joinDate > datetime({epochMillis: $minDate})
OPTIONAL MATCH (friend)<-[:HAS_CREATOR]-(post:Post)-[:CONTAINED_IN]->(forum)
WITH forum, count(post) AS postCount
RETURN forum.title AS forumTitle, postCount
ORDER BY postCount DESC, forum.id
LIMIT 20
