"""The complex reads in LadybugDB's Cypher, each in the fastest correct form found."""

QUERIES = {
    "IC1": """
        MATCH (p:Person {id: $personId})-[k:knows* SHORTEST 1..3]-(f:Person
              {firstName: $firstName})
        WHERE f.id <> $personId
        WITH f, length(k) AS distance
        ORDER BY distance, f.lastName, f.id LIMIT 20
        MATCH (f)-[:isLocatedIn]->(city:Place)
        OPTIONAL MATCH (f)-[s:studyAt|workAt]->(o:Organisation)-[:isLocatedIn]->(site:Place)
        RETURN f.id AS id, f.lastName AS lastName, distance, f.birthday, f.creationDate,
              f.gender,
               f.browserUsed, f.locationIP, f.emails, f.languages, city.name,
               collect(CASE WHEN s.classYear IS NOT NULL
                       THEN {organizationName: o.name, year: s.classYear,
                             placeName: site.name} END),
               collect(CASE WHEN s.workFrom IS NOT NULL
                       THEN {organizationName: o.name, year: s.workFrom,
                             placeName: site.name} END)
        ORDER BY distance, lastName, id""",
    # Text is fetched last, and one label at a time: a key lookup over two labels is a scan.
    "IC2": """
        MATCH (p:Person {id: $personId})-[k:knows]-(f:Person)<-[c:hasCreator]-(m:Post:Comment)
        WHERE c.creationDate <= $maxDate
        HINT (((p JOIN k) JOIN f) JOIN c) JOIN m
        WITH f.id AS author, m.id AS id, c.creationDate AS created
        ORDER BY created DESC, id LIMIT 20
        MATCH (f:Person {id: author})
        OPTIONAL MATCH (post:Post {id: id})
        OPTIONAL MATCH (comment:Comment {id: id})
        RETURN f.id, f.firstName, f.lastName, id,
              coalesce(comment.content, post.content, post.imageFile), created
        ORDER BY created DESC, id""",
    "IC3": """
        MATCH (:Person {id: $personId})-[:knows* SHORTEST 1..2]-(f:Person)
              -[:isLocatedIn]->(:Place)-[:isPartOf]->(home:Place)
        WHERE f.id <> $personId AND home.name <> $countryXName AND home.name <> $countryYName
        WITH f
        MATCH (f)<-[c:hasCreator]-(m:Post:Comment)-[:isLocatedIn]->(land:Place)
        WHERE c.creationDate >= $startDate AND c.creationDate < $endDate
          AND (land.name = $countryXName OR land.name = $countryYName)
        WITH f, sum(CASE WHEN land.name = $countryXName THEN 1 ELSE 0 END) AS x, count(*) AS
              total
        WHERE x > 0 AND x < total
        RETURN f.id AS id, f.firstName, f.lastName, x, total - x, total
        ORDER BY total DESC, id LIMIT 20""",
    "IC4": """
        MATCH (p:Person {id: $personId})-[k:knows]-(f:Person)<-[c:hasCreator]-(m:Post)
              -[h:hasTag]->(t:Tag)
        WHERE c.creationDate < $endDate
        HINT (((((p JOIN k) JOIN f) JOIN c) JOIN m) JOIN h) JOIN t
        WITH t.name AS name, min(c.creationDate) AS earliest, count(*) AS posts
        WHERE earliest >= $startDate
        RETURN name, posts
        ORDER BY posts DESC, name LIMIT 10""",
    "IC5": """
        MATCH (:Person {id: $personId})-[:knows* SHORTEST 1..2]-(f:Person)
        WHERE f.id <> $personId
        WITH f
        MATCH (f)<-[j:hasMember]-(g:Forum)
        WHERE j.joinDate > $minDate
        WITH f, g
        OPTIONAL MATCH (f)<-[c:hasCreator]-(m:Post)<-[o:containerOf]-(g)
        HINT (((f JOIN c) JOIN m) JOIN o) JOIN g
        WITH g.id AS id, g.title AS title, count(m.id) AS posts
        RETURN title, posts
        ORDER BY posts DESC, id LIMIT 20""",
    "IC6": """
        MATCH (:Person {id: $personId})-[:knows* SHORTEST 1..2]-(f:Person)
        WHERE f.id <> $personId
        WITH f
        MATCH (given:Tag {name: $tagName})<-[g:hasTag]-(m:Post)-[c:hasCreator]->(f),
              (m)-[h:hasTag]->(t:Tag)
        WHERE t.name <> $tagName
        HINT (((((given JOIN g) JOIN m) JOIN c) JOIN f) JOIN h) JOIN t
        RETURN t.name AS name, count(*) AS posts
        ORDER BY posts DESC, name LIMIT 10""",
    # Each liker's likes are carried along, which is cheaper than matching them again.
    "IC7": """
        MATCH (p:Person {id: $personId})<-[c:hasCreator]-(m:Post:Comment)<-[l:likes]-(f:Person)
        HINT (((p JOIN c) JOIN m) JOIN l) JOIN f
        WITH f, max(l.creationDate) AS liked,
             collect({liked: l.creationDate, id: m.id,
              text: coalesce(m.content, m.imageFile), created: c.creationDate}) AS likes
        ORDER BY liked DESC, f.id LIMIT 20
        UNWIND likes AS one
        WITH f, liked, one WHERE one.liked = liked
        WITH f, liked, min(one.id) AS messageId, collect(one) AS newest
        UNWIND newest AS one
        WITH f, liked, messageId, one WHERE one.id = messageId
        RETURN f.id AS id, f.firstName, f.lastName, liked, messageId, one.text,
              (liked - one.created) / 60000,
              NOT EXISTS { MATCH (f)-[:knows]-(:Person {id: $personId}) }
        ORDER BY liked DESC, id""",
    "IC8": """
        MATCH (p:Person {id: $personId})<-[c:hasCreator]-(m:Post:Comment)<
              -[o:replyOf]-(r:Comment)
              -[d:hasCreator]->(f:Person)
        HINT (((((p JOIN c) JOIN m) JOIN o) JOIN r) JOIN d) JOIN f
        RETURN f.id, f.firstName, f.lastName, r.creationDate AS created, r.id AS id, r.content
        ORDER BY created DESC, id LIMIT 20""",
    "IC9": """
        MATCH (:Person {id: $personId})-[:knows* SHORTEST 1..2]-(f:Person)
        WHERE f.id <> $personId
        WITH f
        MATCH (f)<-[c:hasCreator]-(m:Post:Comment)
        WHERE c.creationDate < $maxDate
        HINT (f JOIN c) JOIN m
        WITH f.id AS author, m.id AS id, c.creationDate AS created
        ORDER BY created DESC, id LIMIT 20
        MATCH (f:Person {id: author})
        OPTIONAL MATCH (post:Post {id: id})
        OPTIONAL MATCH (comment:Comment {id: id})
        RETURN f.id, f.firstName, f.lastName, id,
              coalesce(comment.content, post.content, post.imageFile), created
        ORDER BY created DESC, id""",
    "IC10": """
        MATCH (p:Person {id: $personId})-[k:knows* SHORTEST 1..2]-(f:Person)
        WHERE length(k) = 2
          AND (date_part('month', f.birthday) = $month AND date_part('day', f.birthday) >= 21
            OR date_part('month', f.birthday) = $nextMonth AND date_part('day', f.birthday) < 22)
        WITH f
        OPTIONAL MATCH (f)<-[:hasCreator]-(m:Post)
        WITH f, count(m) AS posts
        OPTIONAL MATCH (f)<-[:hasCreator]-(m:Post)
              -[:hasTag]->(:Tag)<-[:hasInterest]-(:Person {id: $personId})
        WITH f, posts, count(DISTINCT m) AS shared
        WITH f, 2 * shared - posts AS score
        ORDER BY score DESC, f.id LIMIT 10
        MATCH (f)-[:isLocatedIn]->(city:Place)
        RETURN f.id AS id, f.firstName, f.lastName, score, f.gender, city.name
        ORDER BY score DESC, id""",
    # Without the first WITH, this version's optimizer loses the filter on workFrom.
    "IC11": """
        MATCH (:Person {id: $personId})-[:knows* SHORTEST 1..2]-(f:Person)
        WHERE f.id <> $personId
        WITH f
        MATCH (f)-[w:workAt]->(c:Organisation)-[:isLocatedIn]->(:Place {name: $countryName})
        WHERE w.workFrom < $workFromYear
        RETURN f.id AS id, f.firstName, f.lastName, c.name AS company, w.workFrom AS since
        ORDER BY since, id, company DESC LIMIT 10""",
    "IC12": """
        MATCH (:TagClass {name:
              $tagClassName})<-[:isSubclassOf*0..]-(:TagClass)<-[:hasType]-(t:Tag)
        WITH t
        MATCH (p:Person {id: $personId})-[k:knows]-(f:Person)<-[c:hasCreator]-(r:Comment)
              -[o:replyOf]->(m:Post)-[h:hasTag]->(t)
        HINT (((((((p JOIN k) JOIN f) JOIN c) JOIN r) JOIN o) JOIN m) JOIN h) JOIN t
        RETURN f.id AS id, f.firstName, f.lastName, collect(DISTINCT t.name),
              count(DISTINCT id(r)) AS replies
        ORDER BY replies DESC, id LIMIT 20""",
    "IC13": """
        MATCH (a:Person {id: $person1Id})-[k:knows* SHORTEST 1..30]-(:Person {id: $person2Id})
        WITH min(length(k)) AS hops
        RETURN CASE WHEN $person1Id = $person2Id THEN 0 ELSE coalesce(hops, -1) END""",
    # Each person's replies are weighed once, however many paths the person is on.
    "IC14": """
        MATCH path = (:Person {id: $person1Id})-[:knows* ALL SHORTEST 1..30]-(:Person {id:
              $person2Id})
        WITH properties(nodes(path), 'id') AS ids
        UNWIND range(1, size(ids) - 1) AS i
        UNWIND [0, 1] AS side
        WITH ids[i + side] AS replier, ids[i + 1 - side] AS author, ids
        WITH replier, collect({author: author, ids: ids}) AS steps
        MATCH (a:Person {id: replier})
        OPTIONAL MATCH (a)<-[c:hasCreator]-(x:Comment)
              -[r:replyOf]->(y:Post:Comment)-[d:hasCreator]->(b:Person)
        WITH steps, replier, b.id AS author,
              sum(CASE WHEN label(y) = 'Post' THEN 1.0 ELSE 0.5 END) AS points
        UNWIND steps AS step
        RETURN step.ids, sum(CASE WHEN step.author = author THEN points ELSE 0.0 END) AS weight
        ORDER BY weight DESC""",
}
