// People with a given first name within three hops, nearest first.
MATCH (person:Person {id: $personId}), (friend:Person {firstName: $firstName})
WHERE friend <> person
MATCH chain = shortestPath((person)-[:KNOWS*..3]-(friend))
WITH friend, length(chain) AS distance
ORDER BY distance, friend.lastName, friend.id
LIMIT 20
MATCH (friend)-[:IS_LOCATED_IN]->(city:Place)
RETURN
  friend.id AS friendId,
  friend.lastName AS friendLastName,
  distance AS distanceFromPerson,
  datetime({date: friend.birthday}).epochMillis AS friendBirthday,
  friend.creationDate.epochMillis AS friendCreationDate,
  friend.gender AS friendGender,
  friend.browserUsed AS friendBrowserUsed,
  friend.locationIP AS friendLocationIp,
  coalesce(friend.email, []) AS friendEmails,
  coalesce(friend.speaks, []) AS friendLanguages,
  city.name AS friendCityName,
  [(friend)-[study:STUDY_AT]->(university)-[:IS_LOCATED_IN]->(town) |
    {organizationName: university.name, year: study.classYear, placeName: town.name}
  ] AS friendUniversities,
  [(friend)-[job:WORK_AT]->(company)-[:IS_LOCATED_IN]->(country) |
    {organizationName: company.name, year: job.workFrom, placeName: country.name}
  ] AS friendCompanies
ORDER BY distanceFromPerson, friendLastName, friendId
