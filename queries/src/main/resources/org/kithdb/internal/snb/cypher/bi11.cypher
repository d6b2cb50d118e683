// The triangles among a country's residents, of friendships made in a period.
MATCH (:Place {name: $country})<-[:IS_PART_OF]-(:Place)<-[:IS_LOCATED_IN]-(resident:Person)
WITH collect(resident) AS residents
UNWIND residents AS a
MATCH (a)-[ab:KNOWS]-(friend:Person)
WHERE friend IN residents AND a.id < friend.id
  AND ab.creationDate >= datetime({date: $startDate}) AND ab.creationDate <= datetime({date: $endDate})
WITH a, collect(friend) AS friends
UNWIND friends AS b
MATCH (b)-[bc:KNOWS]-(c:Person)
WHERE c IN friends AND b.id < c.id
  AND bc.creationDate >= datetime({date: $startDate}) AND bc.creationDate <= datetime({date: $endDate})
RETURN count(*) AS count
