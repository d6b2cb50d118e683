// The members of the 100 most popular forums who wrote the most in them.
// The 100 largest forums set a bar, which a forum with fewer members in all cannot reach.
MATCH (forum:Forum)
WHERE forum.creationDate > datetime({date: $date})
WITH forum, COUNT { (forum)-[:HAS_MEMBER]->() } AS members
ORDER BY members DESC
LIMIT 100
MATCH (forum)-[:HAS_MEMBER]->(:Person)-[:IS_LOCATED_IN]->(:Place)-[:IS_PART_OF]->(country:Place)
WITH forum, country, count(*) AS compatriots
WITH forum, max(compatriots) AS popularity
WITH min(popularity) AS bar
MATCH (forum:Forum)
WHERE forum.creationDate > datetime({date: $date}) AND COUNT { (forum)-[:HAS_MEMBER]->() } >= bar
WITH forum
MATCH (forum)-[:HAS_MEMBER]->(:Person)-[:IS_LOCATED_IN]->(:Place)-[:IS_PART_OF]->(country:Place)
WITH forum, country, count(*) AS compatriots
WITH forum, max(compatriots) AS popularity
ORDER BY popularity DESC, forum.id
LIMIT 100
WITH collect(forum) AS popular
CALL {
  WITH popular
  UNWIND popular AS forum
  MATCH (forum)-[:HAS_MEMBER]->(person:Person)
  WITH DISTINCT person
  RETURN person, true AS isMember, 0 AS messages
  UNION ALL
  WITH popular
  UNWIND popular AS forum
  MATCH (forum)<-[:CONTAINED_IN]-(:Message)<-[:REPLY_OF*0..]-(message:Message)-[:HAS_CREATOR]->(person:Person)
  WITH person, count(*) AS messages
  RETURN person, false AS isMember, messages
}
WITH person, max(isMember) AS isMember, sum(messages) AS messageCount
WHERE isMember
RETURN
  person.id AS personId,
  person.firstName AS personFirstName,
  person.lastName AS personLastName,
  person.creationDate AS personCreationDate,
  messageCount
ORDER BY messageCount DESC, personId
LIMIT 100
