// Friends of friends born around a month, by their posts on a person's interests.
MATCH (person:Person {id: $personId})-[:KNOWS*1..2]-(candidate:Person)
WHERE candidate <> person
WITH DISTINCT person, candidate
WHERE CASE candidate.birthday.month
    WHEN $month THEN candidate.birthday.day >= 21
    WHEN $month % 12 + 1 THEN candidate.birthday.day < 22
  END
  AND NOT EXISTS { (person)-[:KNOWS]-(candidate) }
OPTIONAL MATCH (candidate)<-[:HAS_CREATOR]-(post:Post)-[:HAS_TAG]->(tag:Tag)
WHERE post.creationDate IS NOT NULL AND EXISTS { (person)-[:HAS_INTEREST]->(tag) }
WITH candidate, count(DISTINCT post) AS common
WITH candidate, 2 * common - COUNT { (candidate)<-[:HAS_CREATOR]-(:Post) } AS score
MATCH (candidate)-[:IS_LOCATED_IN]->(city:Place)
RETURN
  candidate.id AS personId,
  candidate.firstName AS personFirstName,
  candidate.lastName AS personLastName,
  score AS commonInterestScore,
  candidate.gender AS personGender,
  city.name AS personCityName
ORDER BY commonInterestScore DESC, personId
LIMIT 10
