// The authors on a tag, by the popularity of those who liked their messages on it.
MATCH (:Tag {name: $tag})<-[:HAS_TAG]-(message:Message)-[:HAS_CREATOR]->(author:Person)
OPTIONAL MATCH (message)<-[:LIKES]-(fan:Person)
WITH fan, collect(DISTINCT author) AS authors
WITH authors, COUNT { (fan)<-[:HAS_CREATOR]-(:Message)<-[:LIKES]-() } AS popularity
UNWIND authors AS author
WITH author, sum(popularity) AS authorityScore
RETURN author.id AS person1Id, authorityScore
ORDER BY authorityScore DESC, person1Id
LIMIT 100
