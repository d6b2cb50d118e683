// A company's staff who are nearest to another person, along friendships between people of one
// university that are cheaper the closer their years were.
MATCH (recruit:Person {id: $person2Id})
CALL cheapest_pairs({
  fromNodeIds: [id(recruit)],
  toNodeIds: [(:Organisation {name: $company})<-[:WORK_AT]-(worker:Person) WHERE worker <> recruit | id(worker)],
  linksOf: '
    MATCH (person:Person)-[own:STUDY_AT]->(:Organisation)<-[theirs:STUDY_AT]-(friend:Person)-[:KNOWS]-(person)
    WHERE id(person) = $nodeId
    RETURN id(friend) AS nodeId, abs(own.classYear - theirs.classYear) + 1 AS weight'
}) YIELD toNodeId, distance
MATCH (worker:Person)
WHERE id(worker) = toNodeId
RETURN worker.id AS person1Id, toInteger(distance) AS totalWeight
ORDER BY person1Id
LIMIT 20
