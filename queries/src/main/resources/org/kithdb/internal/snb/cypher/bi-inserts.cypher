// The inserts of a day's batch. Each statement stands under its name, and takes a list of $rows.
// A row has its node's or edge's properties, and an edge's also the ids of its source and target.

// Person
UNWIND $rows AS row
CREATE (:Person {
  id: row.id,
  creationDate: row.creationDate,
  firstName: row.firstName,
  lastName: row.lastName,
  gender: row.gender,
  birthday: row.birthday,
  locationIP: row.locationIP,
  browserUsed: row.browserUsed,
  speaks: row.speaks,
  email: row.email
})

// Forum
UNWIND $rows AS row
CREATE (:Forum {
  id: row.id,
  creationDate: row.creationDate,
  title: row.title
})

// Post
UNWIND $rows AS row
CREATE (:Message:Post {
  id: row.id,
  creationDate: row.creationDate,
  imageFile: row.imageFile,
  locationIP: row.locationIP,
  browserUsed: row.browserUsed,
  language: row.language,
  content: row.content,
  length: row.length
})

// Comment
UNWIND $rows AS row
CREATE (:Message:Comment {
  id: row.id,
  creationDate: row.creationDate,
  locationIP: row.locationIP,
  browserUsed: row.browserUsed,
  content: row.content,
  length: row.length
})

// Person IS_LOCATED_IN Place
UNWIND $rows AS row
MATCH (source:Person {id: row.source}), (target:Place {id: row.target})
CREATE (source)-[:IS_LOCATED_IN]->(target)

// Person KNOWS Person
UNWIND $rows AS row
MATCH (source:Person {id: row.source}), (target:Person {id: row.target})
CREATE (source)-[:KNOWS {creationDate: row.creationDate}]->(target)

// Person LIKES Post
UNWIND $rows AS row
MATCH (source:Person {id: row.source}), (target:Message:Post {id: row.target})
CREATE (source)-[:LIKES {creationDate: row.creationDate}]->(target)

// Person LIKES Comment
UNWIND $rows AS row
MATCH (source:Person {id: row.source}), (target:Message:Comment {id: row.target})
CREATE (source)-[:LIKES {creationDate: row.creationDate}]->(target)

// Person HAS_INTEREST Tag
UNWIND $rows AS row
MATCH (source:Person {id: row.source}), (target:Tag {id: row.target})
CREATE (source)-[:HAS_INTEREST]->(target)

// Person STUDY_AT Organisation
UNWIND $rows AS row
MATCH (source:Person {id: row.source}), (target:Organisation {id: row.target})
CREATE (source)-[:STUDY_AT {classYear: row.classYear}]->(target)

// Person WORK_AT Organisation
UNWIND $rows AS row
MATCH (source:Person {id: row.source}), (target:Organisation {id: row.target})
CREATE (source)-[:WORK_AT {workFrom: row.workFrom}]->(target)

// Forum HAS_MODERATOR Person
UNWIND $rows AS row
MATCH (source:Forum {id: row.source}), (target:Person {id: row.target})
CREATE (source)-[:HAS_MODERATOR]->(target)

// Forum HAS_MEMBER Person
UNWIND $rows AS row
MATCH (source:Forum {id: row.source}), (target:Person {id: row.target})
CREATE (source)-[:HAS_MEMBER {joinDate: row.joinDate}]->(target)

// Forum HAS_TAG Tag
UNWIND $rows AS row
MATCH (source:Forum {id: row.source}), (target:Tag {id: row.target})
CREATE (source)-[:HAS_TAG]->(target)

// Post HAS_CREATOR Person
UNWIND $rows AS row
MATCH (source:Message:Post {id: row.source}), (target:Person {id: row.target})
CREATE (source)-[:HAS_CREATOR]->(target)

// Post CONTAINED_IN Forum
UNWIND $rows AS row
MATCH (source:Message:Post {id: row.source}), (target:Forum {id: row.target})
CREATE (source)-[:CONTAINED_IN]->(target)

// Post IS_LOCATED_IN Place
UNWIND $rows AS row
MATCH (source:Message:Post {id: row.source}), (target:Place {id: row.target})
CREATE (source)-[:IS_LOCATED_IN]->(target)

// Post HAS_TAG Tag
UNWIND $rows AS row
MATCH (source:Message:Post {id: row.source}), (target:Tag {id: row.target})
CREATE (source)-[:HAS_TAG]->(target)

// Comment HAS_CREATOR Person
UNWIND $rows AS row
MATCH (source:Message:Comment {id: row.source}), (target:Person {id: row.target})
CREATE (source)-[:HAS_CREATOR]->(target)

// Comment IS_LOCATED_IN Place
UNWIND $rows AS row
MATCH (source:Message:Comment {id: row.source}), (target:Place {id: row.target})
CREATE (source)-[:IS_LOCATED_IN]->(target)

// Comment REPLY_OF Post
UNWIND $rows AS row
MATCH (source:Message:Comment {id: row.source}), (target:Message:Post {id: row.target})
CREATE (source)-[:REPLY_OF]->(target)

// Comment REPLY_OF Comment
UNWIND $rows AS row
MATCH (source:Message:Comment {id: row.source}), (target:Message:Comment {id: row.target})
CREATE (source)-[:REPLY_OF]->(target)

// Comment HAS_TAG Tag
UNWIND $rows AS row
MATCH (source:Message:Comment {id: row.source}), (target:Tag {id: row.target})
CREATE (source)-[:HAS_TAG]->(target)
