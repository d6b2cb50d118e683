// People within two hops who wrote from two foreign countries in a period.
MATCH (country:Place)<-[:IS_LOCATED_IN]-(message:Message)-[:HAS_CREATOR]->(friend:Person),
  (friend)-[:IS_LOCATED_IN]->(:Place)-[:IS_PART_OF]->(home:Place)
WHERE country.name IN [$countryXName, $countryYName]
  AND country <> home
  AND message.creationDate >= datetime({epochMillis: $startDate})
  AND message.creationDate < datetime({epochMillis: $startDate}) + duration({days: $durationDays})
WITH
  friend,
  count(CASE country.name WHEN $countryXName THEN 1 END) AS xCount,
  count(CASE country.name WHEN $countryYName THEN 1 END) AS yCount
WHERE xCount > 0 AND yCount > 0
MATCH (person:Person {id: $personId}), (friend)-[:IS_LOCATED_IN]->(:Place)-[:IS_PART_OF]->(home:Place)
WHERE friend <> person AND NOT home.name IN [$countryXName, $countryYName]
MATCH shortestPath((person)-[:KNOWS*..2]-(friend))
RETURN
  friend.id AS personId,
  friend.firstName AS personFirstName,
  friend.lastName AS personLastName,
  xCount,
  yCount,
  xCount + yCount AS count
ORDER BY count DESC, personId
LIMIT 20
