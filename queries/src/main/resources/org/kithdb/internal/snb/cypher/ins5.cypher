// Adds a member to a forum.
MATCH (forum:Forum {id: $forumId}), (person:Person {id: $personId})
WHERE NOT EXISTS { (forum)-[:HAS_MEMBER]->(person) }
CREATE (forum)-[:HAS_MEMBER {joinDate: datetime({epochMillis: $joinDate})}]->(person)
