// Adds a reply to a post or a comment. One of its two parents is -1.
MATCH (author:Person {id: $authorPersonId}), (country:Place {id: $countryId}),
  (parent:Message {id: CASE $replyToPostId WHEN -1 THEN $replyToCommentId ELSE $replyToPostId END})
WHERE ($replyToPostId = -1 AND parent:Comment) OR ($replyToCommentId = -1 AND parent:Post)
CREATE
  (comment:Message:Comment {
    id: $commentId,
    creationDate: datetime({epochMillis: $creationDate}),
    locationIP: $locationIp,
    browserUsed: $browserUsed,
    content: $content,
    length: $length
  })-[:REPLY_OF]->(parent),
  (comment)-[:IS_LOCATED_IN]->(country),
  (comment)-[:HAS_CREATOR]->(author)
WITH comment
MATCH (tag:Tag)
WHERE tag.id IN $tagIds
CREATE (comment)-[:HAS_TAG]->(tag)
