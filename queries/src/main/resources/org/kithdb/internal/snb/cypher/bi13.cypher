// A country's zombies, who write less than a message a month, by the share of their likes from each other.
MATCH (:Place {name: $country})<-[:IS_PART_OF]-(:Place)<-[:IS_LOCATED_IN]-(person:Person)
WHERE person.creationDate < datetime({date: $endDate})
OPTIONAL MATCH (person)<-[:HAS_CREATOR]-(message:Message)
WHERE message.creationDate >= person.creationDate AND message.creationDate <= datetime({date: $endDate})
WITH person, count(message) AS messages
WHERE messages <= 12 * ($endDate.year - person.creationDate.year) + $endDate.month - person.creationDate.month
WITH collect(person) AS zombies
UNWIND zombies AS zombie
OPTIONAL MATCH (zombie)<-[:HAS_CREATOR]-(:Message)<-[:LIKES]-(fan:Person)
WHERE fan.creationDate < datetime({date: $endDate})
WITH zombie, count(CASE WHEN fan IN zombies THEN 1 END) AS zombieLikeCount, count(fan) AS totalLikeCount
RETURN
  zombie.id AS zombieId,
  zombieLikeCount,
  totalLikeCount,
  CASE totalLikeCount WHEN 0 THEN 0.0 ELSE toFloat(zombieLikeCount) / totalLikeCount END AS zombieScore
ORDER BY zombieScore DESC, zombieId
LIMIT 100
