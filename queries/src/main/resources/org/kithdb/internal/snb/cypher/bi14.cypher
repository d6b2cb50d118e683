// For each city of a country, the resident and friend in another country who interact the most.
MATCH (:Place {name: $country1})<-[:IS_PART_OF]-(city:Place)<-[:IS_LOCATED_IN]-(person:Person)
MATCH (person)-[:KNOWS]-(friend:Person)-[:IS_LOCATED_IN]->(:Place)-[:IS_PART_OF]->(:Place {name: $country2})
// The 10 and the 4 each outweigh all that follows, so only a city's leading pairs go on from them.
WITH
  city,
  CASE WHEN (person)-[:LIKES]->(:Message)-[:HAS_CREATOR]->(friend) THEN 10 ELSE 0 END AS score,
  collect([person, friend]) AS pairs
WITH city, max([score, pairs]) AS leaders
UNWIND leaders[1] AS pair
WITH city, leaders[0] AS score, pair[0] AS person, pair[1] AS friend
WITH
  city,
  score
    + CASE WHEN (person)<-[:HAS_CREATOR]-(:Message)-[:REPLY_OF]->(:Message)-[:HAS_CREATOR]->(friend) THEN 4 ELSE 0 END
    AS score,
  collect([person, friend]) AS pairs
WITH city, max([score, pairs]) AS leaders
UNWIND leaders[1] AS pair
WITH city, leaders[0] AS score, pair[0] AS person, pair[1] AS friend
WITH
  city,
  person,
  friend,
  score
    + CASE WHEN (friend)<-[:HAS_CREATOR]-(:Message)-[:REPLY_OF]->(:Message)-[:HAS_CREATOR]->(person) THEN 1 ELSE 0 END
    + CASE WHEN (friend)-[:LIKES]->(:Message)-[:HAS_CREATOR]->(person) THEN 1 ELSE 0 END
    AS score
WITH city, min([-score, person.id, friend.id]) AS best
RETURN best[1] AS person1Id, best[2] AS person2Id, city.name AS city1Name, -best[0] AS score
ORDER BY score DESC, person1Id, person2Id
LIMIT 100
