// Every shortest path between two people, weighted by the replies along it.
MATCH chain = allShortestPaths((:Person {id: $person1Id})-[:KNOWS*0..]-(:Person {id: $person2Id}))
RETURN
  [person IN nodes(chain) | person.id] AS personIdsInPath,
  // The schema declares replyPoints: 2 for each reply to the other's post, and 1 to their comment.
  reduce(points = 0, friendship IN relationships(chain) | points + friendship.replyPoints) / 2.0
    AS pathWeight
ORDER BY pathWeight DESC
