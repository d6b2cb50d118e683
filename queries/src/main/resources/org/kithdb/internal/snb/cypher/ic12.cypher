// The friends who most often reply to posts with tags of a class.
MATCH (class:TagClass)-[:IS_SUBCLASS_OF*0..]->(:TagClass {name: $tagClassName})
WITH collect(class) AS classes
MATCH (:Person {id: $personId})-[:KNOWS]-(friend:Person)<-[:HAS_CREATOR]-(reply:Message),
  (reply)-[:REPLY_OF]->(:Post)-[:HAS_TAG]->(tag:Tag)-[:HAS_TYPE]->(class:TagClass)
WHERE class IN classes
WITH friend, collect(DISTINCT tag) AS tags, count(DISTINCT reply) AS replyCount
RETURN
  friend.id AS personId,
  friend.firstName AS personFirstName,
  friend.lastName AS personLastName,
  [tag IN tags | tag.name] AS tagNames,
  replyCount
ORDER BY replyCount DESC, personId
LIMIT 20
