"""The complex reads in NeuG's Cypher, each in the fastest correct form found."""

QUERIES = {
    "IC1": """
        MATCH (p:Person {id: $personId})-[k:knows* SHORTEST 1..3]-(f:Person {firstName: $firstName})
        WHERE f <> p
        WITH f, length(k) AS distance
        ORDER BY distance, f.lastName, f.id LIMIT 20
        OPTIONAL MATCH (f)-[s:studyAt]->(u:Organisation)-[:isLocatedIn]->(town:Place)
        WITH f, distance,
             CASE WHEN u IS NULL THEN NULL
                  ELSE [u.name, CAST(s.classYear, 'STRING'), town.name] END AS study
        WITH f, distance, collect(study) AS studies
        OPTIONAL MATCH (f)-[w:workAt]->(c:Organisation)-[:isLocatedIn]->(land:Place)
        WITH f, distance, studies,
             CASE WHEN c IS NULL THEN NULL
                  ELSE [c.name, CAST(w.workFrom, 'STRING'), land.name] END AS job
        WITH f, distance, studies, collect(job) AS jobs
        MATCH (f)-[:isLocatedIn]->(city:Place)
        RETURN f.id AS id, f.lastName AS lastName, distance, f.birthday, f.creationDate, f.gender,
               f.browserUsed, f.locationIP, f.emails, f.languages, city.name, studies, jobs
        ORDER BY distance, lastName, id""",
    "IC2": """
        MATCH (:Person {id: $personId})-[:knows]-(f:Person)<-[c:hasCreator]-(m:Post:Comment)
        WHERE c.creationDate < $dateAfter
        WITH f, m ORDER BY m.creationDate DESC, m.id LIMIT 20
        RETURN f.id, f.firstName, f.lastName, m.id,
               CASE WHEN m.content = '' THEN m.imageFile ELSE m.content END, m.creationDate""",
    "IC3": """
        MATCH (:Person {id: $personId})-[:knows*1..2]-(f:Person)
        WITH DISTINCT f
        WHERE f.id <> $personId
        MATCH (f)-[:isLocatedIn]->(:Place)-[:isPartOf]->(home:Place)
        WHERE home.name <> $countryXName AND home.name <> $countryYName
        WITH f
        MATCH (f)<-[c:hasCreator]-(m:Post:Comment)-[:isLocatedIn]->(land:Place)
        WHERE c.creationDate >= $startDate AND c.creationDate < $endDate
          AND (land.name = $countryXName OR land.name = $countryYName)
        WITH f, CASE WHEN land.name = $countryXName THEN 1 ELSE 0 END AS inX,
             CASE WHEN land.name = $countryYName THEN 1 ELSE 0 END AS inY
        WITH f, sum(inX) AS x, sum(inY) AS y
        WHERE x > 0 AND y > 0
        RETURN f.id AS id, f.firstName, f.lastName, x, y, x + y AS total
        ORDER BY total DESC, id LIMIT 20""",
    "IC4": """
        MATCH (:Person {id: $personId})-[:knows]-(:Person)<-[c:hasCreator]-(m:Post)
              -[:hasTag]->(t:Tag)
        WHERE c.creationDate < $endDate
        WITH t, min(m.creationDate) AS earliest, count(*) AS posts
        WHERE earliest >= $startDate
        RETURN t.name AS name, posts
        ORDER BY posts DESC, name LIMIT 10""",
    # One branch counts posts, in the shape that NeuG fuses into a triangle operator; the other
    # supplies forums with none.
    "IC5": """
        MATCH (:Person {id: $personId})-[:knows*1..2]-(f:Person)
        WITH DISTINCT f
        WHERE f.id <> $personId
        CALL (f) {
          MATCH (f)<-[j:hasMember]-(g:Forum)
          WHERE j.joinDate > $minDate
          WITH f, collect(DISTINCT g) AS joined
          MATCH (f)<-[:hasCreator]-(m:Post)<-[:containerOf]-(g:Forum)
          WHERE g IN joined
          WITH g, count(m) AS n
          RETURN g, n ORDER BY n DESC, g.id LIMIT 20
          UNION ALL
          MATCH (f)<-[j:hasMember]-(g:Forum)
          WHERE j.joinDate > $minDate
          WITH DISTINCT g ORDER BY g.id LIMIT 20
          RETURN g, 0 AS n
        }
        WITH g, max(n) AS posts
        ORDER BY posts DESC, g.id LIMIT 20
        RETURN g.title, posts""",
    "IC6": """
        MATCH (:Tag {name: $tagName})<-[:hasTag]-(m:Post)-[:hasCreator]->(f:Person)
        WITH m, f
        MATCH (:Person {id: $personId})-[:knows*1..2]-(f)
        WHERE f.id <> $personId
        WITH DISTINCT m
        MATCH (m)-[:hasTag]->(t:Tag)
        WITH t, count(*) AS posts
        WHERE t.name <> $tagName
        RETURN t.name AS name, posts
        ORDER BY posts DESC, name LIMIT 10""",
    "IC7": """
        MATCH (p:Person {id: $personId})<-[:hasCreator]-(m:Post:Comment)<-[l:likes]-(f:Person)
        WITH f, m, l.creationDate AS liked
        ORDER BY liked DESC, m.id
        WITH f, collect(m)[0] AS m, max(liked) AS liked
        ORDER BY liked DESC, f.id LIMIT 20
        OPTIONAL MATCH (f)-[k:knows]-(:Person {id: $personId})
        RETURN f.id AS id, f.firstName, f.lastName, liked, m.id,
               CASE WHEN m.content = '' THEN m.imageFile ELSE m.content END,
               (liked - m.creationDate) / 60000, k IS NULL
        ORDER BY liked DESC, id""",
    "IC8": """
        MATCH (:Person {id: $personId})<-[:hasCreator]-(:Post:Comment)<-[:replyOf]-(r:Comment)
        WITH r ORDER BY r.creationDate DESC, r.id LIMIT 20
        MATCH (r)-[:hasCreator]->(f:Person)
        RETURN f.id, f.firstName, f.lastName, r.creationDate AS created, r.id AS id, r.content
        ORDER BY created DESC, id""",
    "IC9": """
        MATCH (:Person {id: $personId})-[:knows*1..2]-(f:Person)
        WITH DISTINCT f
        WHERE f.id <> $personId
        MATCH (f)<-[c:hasCreator]-(m:Post:Comment)
        WHERE c.creationDate < $maxDate
        WITH f, m ORDER BY m.creationDate DESC, m.id LIMIT 20
        RETURN f.id, f.firstName, f.lastName, m.id,
               CASE WHEN m.content = '' THEN m.imageFile ELSE m.content END, m.creationDate""",
    "IC10": """
        MATCH (p:Person {id: $personId})-[k:knows* SHORTEST 1..2]-(f:Person)
        WHERE length(k) = 2
          AND (date_part('month', f.birthday) = $month AND date_part('day', f.birthday) >= 21
            OR date_part('month', f.birthday) = $nextMonth AND date_part('day', f.birthday) < 22)
        WITH f
        OPTIONAL MATCH (f)<-[:hasCreator]-(m:Post)
        WITH f, count(m) AS posts
        OPTIONAL MATCH (f)<-[:hasCreator]-(m:Post)-[:hasTag]->(:Tag)
                       <-[:hasInterest]-(:Person {id: $personId})
        WITH f, posts, count(DISTINCT m) AS shared
        WITH f, 2 * shared - posts AS score
        ORDER BY score DESC, f.id LIMIT 10
        MATCH (f)-[:isLocatedIn]->(city:Place)
        RETURN f.id AS id, f.firstName, f.lastName, score, f.gender, city.name
        ORDER BY score DESC, id""",
    "IC11": """
        MATCH (:Person {id: $personId})-[:knows*1..2]-(f:Person)
        WITH DISTINCT f
        WHERE f.id <> $personId
        MATCH (f)-[w:workAt]->(c:Organisation)-[:isLocatedIn]->(:Place {name: $countryName})
        WHERE w.workFrom < $workFromYear
        WITH f, c, w.workFrom AS since
        ORDER BY since, f.id, c.name DESC LIMIT 10
        RETURN f.id, f.firstName, f.lastName, c.name, since""",
    "IC12": """
        MATCH (:TagClass {name: $tagClassName})<-[:isSubclassOf*0..]-(:TagClass)<-[:hasType]-(t:Tag)
        WITH t
        MATCH (p:Person {id: $personId})-[:knows]-(f:Person)<-[:hasCreator]-(r:Comment)
              -[:replyOf]->(:Post)-[:hasTag]->(t)
        WITH f, collect(DISTINCT t.name) AS tags, count(DISTINCT r) AS replies
        RETURN f.id AS id, f.firstName, f.lastName, tags, replies
        ORDER BY replies DESC, id LIMIT 20""",
    "IC13": """
        MATCH (a:Person {id: $person1Id})
        OPTIONAL MATCH (a)-[k:knows* SHORTEST 1..]-(:Person {id: $person2Id})
        RETURN CASE WHEN a.id = $person2Id THEN 0 WHEN k IS NULL THEN -1 ELSE length(k) END""",
    "IC14": """
        MATCH (p:Person {id: $person1Id})-[k:knows* ALL SHORTEST 1..]-(q:Person {id: $person2Id})
        WITH k, rels(k) AS steps
        UNWIND steps AS step
        WITH k, start_node(step) AS a, end_node(step) AS b
        OPTIONAL MATCH (a:Person)<-[:hasCreator]-(x:Post:Comment)-[:replyOf]-(y:Post:Comment)
                       -[:hasCreator]->(b:Person)
        WITH k, CASE WHEN x IS NULL THEN 0.0
                     WHEN label(x) = label(y) THEN 0.5 ELSE 1.0 END AS points
        WITH k, nodes(k) AS people, sum(points) AS weight
        UNWIND people AS person
        WITH k, weight, collect(person.id) AS ids
        RETURN ids, weight
        ORDER BY weight DESC""",
}
