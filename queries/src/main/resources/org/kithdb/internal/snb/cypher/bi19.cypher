// The residents of two cities with the cheapest path between them, along friendships that are
// cheaper the more the two answered each other.
CALL cheapest_pairs({
  fromNodeIds: [(:Place {id: $city1Id})<-[:IS_LOCATED_IN]-(person:Person) | id(person)],
  toNodeIds: [(:Place {id: $city2Id})<-[:IS_LOCATED_IN]-(person:Person) | id(person)],
  linksOf: '
    MATCH (person:Person)<-[:HAS_CREATOR]-(:Message)-[:REPLY_OF]-(:Message)-[:HAS_CREATOR]->(friend:Person)
    WHERE id(person) = $nodeId
    WITH person, friend, count(*) AS replies
    WHERE (person)-[:KNOWS]-(friend)
    WITH friend, round(40 - sqrt(replies)) AS weight
    RETURN id(friend) AS nodeId, CASE WHEN weight < 1 THEN 1 ELSE weight END AS weight'
}) YIELD fromNodeId, toNodeId, distance
MATCH (person1:Person), (person2:Person)
WHERE id(person1) = fromNodeId AND id(person2) = toNodeId
RETURN person1.id AS person1Id, person2.id AS person2Id, toInteger(distance) AS totalWeight
ORDER BY person1Id, person2Id
