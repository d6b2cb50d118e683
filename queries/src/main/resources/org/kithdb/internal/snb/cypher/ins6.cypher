// Adds a post to a forum. Absent text arrives as the empty string.
MATCH (author:Person {id: $authorPersonId}), (forum:Forum {id: $forumId}), (country:Place {id: $countryId})
CREATE
  (post:Message:Post {
    id: $postId,
    creationDate: datetime({epochMillis: $creationDate}),
    locationIP: $locationIp,
    browserUsed: $browserUsed,
    content: CASE WHEN $content <> '' THEN $content END,
    imageFile: CASE WHEN $imageFile <> '' THEN $imageFile END,
    language: CASE WHEN $language <> '' THEN $language END,
    length: $length
  })-[:CONTAINED_IN]->(forum),
  (post)-[:IS_LOCATED_IN]->(country),
  (post)-[:HAS_CREATOR]->(author)
WITH post
MATCH (tag:Tag)
WHERE tag.id IN $tagIds
CREATE (post)-[:HAS_TAG]->(tag)
