// Adds a like of a post.
MATCH (person:Person {id: $personId}), (post:Post {id: $postId})
CREATE (person)-[:LIKES {creationDate: datetime({epochMillis: $creationDate})}]->(post)
