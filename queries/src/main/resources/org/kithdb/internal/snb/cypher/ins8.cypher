// Adds a friendship.
MATCH (first:Person {id: $person1Id}), (second:Person {id: $person2Id})
WHERE first <> second AND NOT EXISTS { (first)-[:KNOWS]-(second) }
CREATE (first)-[:KNOWS {creationDate: datetime({epochMillis: $creationDate})}]->(second)
