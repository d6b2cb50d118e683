// The triangles among a country's residents, of friendships made in a period.
MATCH (country:Place {name: $country})<-[:IS_PART_OF]-(:Place)<-[:IS_LOCATED_IN]-(a:Person)
MATCH (a)-[ab:KNOWS]-(b:Person)-[:IS_LOCATED_IN]->(:Place)-[:IS_PART_OF]->(country)
WHERE a.id < b.id
  AND ab.creationDate >= datetime({date: $startDate}) AND ab.creationDate <= datetime({date: $endDate})
MATCH (a)-[ac:KNOWS]-(c:Person)-[bc:KNOWS]-(b), (c)-[:IS_LOCATED_IN]->(:Place)-[:IS_PART_OF]->(country)
WHERE b.id < c.id
  AND ac.creationDate >= datetime({date: $startDate}) AND ac.creationDate <= datetime({date: $endDate})
  AND bc.creationDate >= datetime({date: $startDate}) AND bc.creationDate <= datetime({date: $endDate})
RETURN count(*) AS count
