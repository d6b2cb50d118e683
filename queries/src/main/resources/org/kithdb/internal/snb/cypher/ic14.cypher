// Every shortest path between two people, weighted by the replies along it.
MATCH chain = allShortestPaths((:Person {id: $person1Id})-[:KNOWS*0..]-(:Person {id: $person2Id}))
WITH nodes(chain) AS people
UNWIND range(0, size(people) - 1) AS at
UNWIND [people[..at][-1], people[at + 1]] AS neighbour
// Paths overlap, so each person's replies are read once for all of them.
WITH
  people[at] AS author,
  collect(DISTINCT neighbour) AS neighbours,
  collect({people: people, neighbour: neighbour}) AS steps
CALL {
  WITH author, neighbours
  MATCH (author)<-[:HAS_CREATOR]-(:Message)-[:REPLY_OF]->(parent:Message)-[:HAS_CREATOR]->(addressee:Person)
  WHERE addressee IN neighbours
  WITH addressee, sum(CASE WHEN parent:Post THEN 1.0 ELSE 0.5 END) AS weight
  RETURN collect({addressee: addressee, weight: weight}) AS replies
}
UNWIND steps AS step
WITH
  step.people AS people,
  sum(coalesce([reply IN replies WHERE reply.addressee = step.neighbour | reply.weight][0], 0.0))
    AS pathWeight
RETURN [person IN people | person.id] AS personIdsInPath, pathWeight
ORDER BY pathWeight DESC
