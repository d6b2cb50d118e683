// The people who wrote on each of two tags on its day, with few friends who did the same.
CALL {
  MATCH (:Tag {name: $tagA})<-[:HAS_TAG]-(message:Message)-[:HAS_CREATOR]->(person:Person)
  WHERE message.creationDate >= datetime({date: $dateA})
    AND message.creationDate < datetime({date: $dateA}) + duration({days: 1})
  WITH person, count(*) AS a
  RETURN person, a, 0 AS b
  UNION ALL
  MATCH (:Tag {name: $tagB})<-[:HAS_TAG]-(message:Message)-[:HAS_CREATOR]->(person:Person)
  WHERE message.creationDate >= datetime({date: $dateB})
    AND message.creationDate < datetime({date: $dateB}) + duration({days: 1})
  WITH person, count(*) AS b
  RETURN person, 0 AS a, b
}
WITH person, sum(a) AS a, sum(b) AS b
WITH
  collect(CASE WHEN a > 0 THEN person END) AS authorsA,
  collect(CASE WHEN b > 0 THEN person END) AS authorsB,
  collect(CASE WHEN a > 0 AND b > 0 THEN {person: person, a: a, b: b} END) AS candidates
UNWIND candidates AS candidate
WITH authorsA, authorsB, candidate.person AS person, candidate.a AS messageCountA, candidate.b AS messageCountB
WHERE COUNT { (person)-[:KNOWS]-(friend) WHERE friend IN authorsA } <= $maxKnowsLimit
  AND COUNT { (person)-[:KNOWS]-(friend) WHERE friend IN authorsB } <= $maxKnowsLimit
RETURN person.id AS personId, messageCountA, messageCountB
ORDER BY messageCountA + messageCountB DESC, personId
LIMIT 20
