// A person's profile.
MATCH (person:Person {id: $personId})-[:IS_LOCATED_IN]->(city:Place)
RETURN
  person.firstName AS firstName,
  person.lastName AS lastName,
  datetime({date: person.birthday}).epochMillis AS birthday,
  person.locationIP AS locationIp,
  person.browserUsed AS browserUsed,
  city.id AS cityId,
  person.gender AS gender,
  person.creationDate.epochMillis AS creationDate
