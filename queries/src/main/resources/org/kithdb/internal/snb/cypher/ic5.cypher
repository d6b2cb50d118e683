// Forums that people within two hops joined after a date, by their posts there.
MATCH (person:Person {id: $personId})-[:KNOWS*1..2]-(friend:Person),
  (friend)<-[membership:HAS_MEMBER]-(forum:Forum)
WHERE friend <> person AND membership.joinDate > datetime({epochMillis: $minDate})
WITH DISTINCT forum, membership
// The schema declares postCount, on each membership, as the member's posts in that forum.
WITH forum, sum(membership.postCount) AS postCount
RETURN forum.title AS forumTitle, postCount
ORDER BY postCount DESC, forum.id
LIMIT 20
