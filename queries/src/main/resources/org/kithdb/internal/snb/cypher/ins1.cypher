// Adds a person, with their home, interests, studies and jobs.
MATCH (city:Place {id: $cityId})
CREATE (person:Person {
  id: $personId,
  firstName: $personFirstName,
  lastName: $personLastName,
  gender: $gender,
  birthday: date(datetime({epochMillis: $birthday})),
  creationDate: datetime({epochMillis: $creationDate}),
  locationIP: $locationIp,
  browserUsed: $browserUsed,
  speaks: $languages,
  email: $emails
})-[:IS_LOCATED_IN]->(city)
WITH person
CALL {
  WITH person
  MATCH (tag:Tag)
  WHERE tag.id IN $tagIds
  CREATE (person)-[:HAS_INTEREST]->(tag)
}
CALL {
  WITH person
  UNWIND $studyAt AS study
  MATCH (university:Organisation {id: study.organizationId})
  CREATE (person)-[:STUDY_AT {classYear: study.year}]->(university)
}
CALL {
  WITH person
  UNWIND $workAt AS job
  MATCH (company:Organisation {id: job.organizationId})
  CREATE (person)-[:WORK_AT {workFrom: job.year}]->(company)
}
