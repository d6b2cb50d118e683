// What a country's residents at some distance from a person wrote about, in messages on a class's tags.
MATCH (start:Person {id: $personId}),
  (:Place {name: $country})<-[:IS_PART_OF]-(:Place)<-[:IS_LOCATED_IN]-(expert:Person)
WHERE expert <> start
MATCH chain = shortestPath((start)-[:KNOWS*]-(expert))
WITH expert, length(chain) AS distance
WHERE $minPathDistance <= distance <= $maxPathDistance
MATCH (expert)<-[:HAS_CREATOR]-(message:Message)-[:HAS_TAG]->(:Tag)-[:HAS_TYPE]->(:TagClass {name: $tagClass})
WITH DISTINCT expert, message
MATCH (message)-[:HAS_TAG]->(tag:Tag)
WITH expert, tag, count(*) AS messageCount
RETURN expert.id AS expertCandidatePersonId, tag.name AS tagName, messageCount
ORDER BY messageCount DESC, tagName, expertCandidatePersonId
LIMIT 100
