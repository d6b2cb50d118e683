// Adds a member to a forum.
MATCH (forum:Forum {id: $forumId}), (person:Person {id: $personId})
CREATE (forum)-[:HAS_MEMBER {joinDate: datetime({epochMillis: $joinDate})}]->(person)
