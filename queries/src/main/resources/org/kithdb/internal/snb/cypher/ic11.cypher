// The earliest jobs in a country of people within two hops.
MATCH (person:Person {id: $personId})-[:KNOWS*1..2]-(friend:Person),
  (friend)-[job:WORK_AT]->(company:Organisation)-[:IS_LOCATED_IN]->(:Place {name: $countryName})
WHERE friend <> person AND job.workFrom < $workFromYear
WITH DISTINCT friend, job, company
RETURN
  friend.id AS personId,
  friend.firstName AS personFirstName,
  friend.lastName AS personLastName,
  company.name AS organizationName,
  job.workFrom AS organizationWorkFromYear
ORDER BY organizationWorkFromYear, personId, organizationName DESC
LIMIT 10
