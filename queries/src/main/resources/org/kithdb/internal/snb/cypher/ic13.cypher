// The number of friendships on a shortest path between two people, or -1.
OPTIONAL MATCH chain = shortestPath((:Person {id: $person1Id})-[:KNOWS*0..]-(:Person {id: $person2Id}))
RETURN coalesce(length(chain), -1) AS shortestPathLength
