// The cheapest path between two people. A friendship costs 1, or less if the two answered each
// other in the forums that were created in a period.
CALL {
  MATCH (forum:Forum)<-[:CONTAINED_IN]-(:Message)<-[:REPLY_OF*0..]-(parent:Message)
  WHERE forum.creationDate >= datetime({date: $startDate}) AND forum.creationDate <= datetime({date: $endDate})
  WITH DISTINCT parent
  MATCH (author:Person)<-[:HAS_CREATOR]-(parent)<-[:REPLY_OF]-(:Message)-[:HAS_CREATOR]->(replier:Person)
  MATCH (author)-[friendship:KNOWS]-(replier)
  WITH friendship, sum(CASE WHEN parent:Post THEN 1.0 ELSE 0.5 END) AS score
  RETURN collect({
    fromNodeId: id(startNode(friendship)),
    toNodeId: id(endNode(friendship)),
    weight: 1 / (score + 1)
  }) AS trusted
}
MATCH (person1:Person {id: $person1Id}), (person2:Person {id: $person2Id})
CALL cheapest_pairs({fromNodeIds: [id(person1)], toNodeIds: [id(person2)], edge: ['KNOWS'], links: trusted})
YIELD distance
RETURN coalesce(min(distance), -1.0) AS weight
