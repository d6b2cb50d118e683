// Adds a friendship.
MATCH (first:Person {id: $person1Id}), (second:Person {id: $person2Id})
CREATE (first)-[:KNOWS {creationDate: datetime({epochMillis: $creationDate})}]->(second)
