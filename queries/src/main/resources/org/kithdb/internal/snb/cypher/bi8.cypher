// The people most involved with a tag, by their own score and their friends'.
MATCH (tag:Tag {name: $tag})
CALL {
  WITH tag
  MATCH (tag)<-[:HAS_INTEREST]-(person:Person)
  RETURN person, 100 AS points
  UNION ALL
  WITH tag
  MATCH (tag)<-[:HAS_TAG]-(message:Message)-[:HAS_CREATOR]->(person:Person)
  WHERE message.creationDate > datetime({date: $startDate}) AND message.creationDate < datetime({date: $endDate})
  RETURN person, count(*) AS points
}
WITH collect(person) AS involved, collect(points) AS points
CALL {
  WITH involved, points
  UNWIND range(0, size(involved) - 1) AS i
  RETURN involved[i] AS person, points[i] AS own, 0 AS lent
  UNION ALL
  WITH involved, points
  UNWIND range(0, size(involved) - 1) AS i
  WITH involved, involved[i] AS friend, points[i] AS share
  MATCH (friend)-[:KNOWS]-(person:Person)
  WHERE person IN involved
  WITH person, sum(share) AS lent
  RETURN person, 0 AS own, lent
}
WITH person, sum(own) AS score, sum(lent) AS friendsScore
RETURN person.id AS personId, score, friendsScore
ORDER BY score + friendsScore DESC, personId
LIMIT 100
