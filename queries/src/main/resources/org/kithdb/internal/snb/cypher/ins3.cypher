// Adds a like of a comment.
MATCH (person:Person {id: $personId}), (comment:Comment {id: $commentId})
CREATE (person)-[:LIKES {creationDate: datetime({epochMillis: $creationDate})}]->(comment)
