// The strangers with an interest in a tag who have the most friends in common.
MATCH (:Tag {name: $tag})<-[:HAS_INTEREST]-(person:Person)-[:KNOWS]-(mutual:Person)
WITH mutual, collect(person) AS interested
WHERE size(interested) > 1
UNWIND range(1, size(interested) - 1) AS i
UNWIND interested[..i] AS other
WITH interested[i] AS one, other
WITH
  CASE WHEN one.id < other.id THEN one ELSE other END AS low,
  CASE WHEN one.id < other.id THEN other ELSE one END AS high,
  count(*) AS mutualFriendCount
WHERE NOT (low)-[:KNOWS]-(high)
WITH low.id AS lowId, high.id AS highId, mutualFriendCount
ORDER BY mutualFriendCount DESC, lowId, highId
LIMIT 20
// A pair ranks no higher in its other order, so these 20 hold the best 20 in either.
UNWIND [[lowId, highId], [highId, lowId]] AS pair
RETURN pair[0] AS person1Id, pair[1] AS person2Id, mutualFriendCount
ORDER BY mutualFriendCount DESC, person1Id, person2Id
LIMIT 20
