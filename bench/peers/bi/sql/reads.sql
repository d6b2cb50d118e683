-- BI 1
WITH grouped AS (
    SELECT year(created) AS year, parent IS NOT NULL AS is_comment, has_content,
        CASE WHEN length < 40 THEN 0 WHEN length < 80 THEN 1 WHEN length < 160 THEN 2 ELSE 3 END
            AS category,
        count(*) AS messages, sum(length) AS total
    FROM message WHERE created < $datetime GROUP BY ALL
)
SELECT year, is_comment, category, messages, total / messages, total,
    messages / sum(messages) OVER ()
FROM grouped QUALIFY has_content
ORDER BY year DESC, is_comment, category;

-- BI 2
WITH wanted AS (SELECT id, name FROM tag WHERE class = $tagClass), used AS (
    SELECT tag, count(*) AS uses, count(*) FILTER (created < $date + INTERVAL 100 DAY) AS early
    FROM message_tag
    WHERE tag IN (SELECT id FROM wanted) AND created >= $date AND created < $date + INTERVAL 200 DAY
    GROUP BY tag
)
SELECT name, coalesce(early, 0) AS one, coalesce(uses - early, 0) AS two, abs(one - two) AS diff
FROM wanted LEFT JOIN used ON tag = id
ORDER BY diff DESC, name LIMIT 100;

-- BI 3
WITH local AS (FROM forum WHERE moderator IN (SELECT id FROM person WHERE country = $country)),
best AS (
    SELECT forum, count(DISTINCT message) AS messages FROM message_tag
    WHERE tag IN (SELECT id FROM tag WHERE class = $tagClass) AND forum IN (SELECT id FROM local)
    GROUP BY forum ORDER BY messages DESC, forum LIMIT 20
)
SELECT id, title, created, moderator, messages FROM best JOIN forum f ON f.id = best.forum
ORDER BY messages DESC, id;

-- BI 4
WITH best AS MATERIALIZED (
    SELECT forum FROM forum_rank WHERE created > $date ORDER BY members DESC, forum LIMIT 100
), written AS (
    SELECT creator, count(*) AS n FROM message WHERE forum IN (FROM best) GROUP BY creator
)
SELECT id, first_name, last_name, created, coalesce(n, 0) AS messages
FROM person LEFT JOIN written ON creator = id
WHERE id IN (SELECT person FROM member WHERE forum IN (FROM best))
ORDER BY messages DESC, id LIMIT 100;

-- BI 5
WITH tagged AS MATERIALIZED (
    SELECT message, creator FROM message_tag WHERE tag IN (SELECT id FROM tag WHERE name = $tag)
)
SELECT creator, coalesce(sum(replies), 0) AS replied, coalesce(sum(likes), 0) AS liked,
    count(*) AS messages, messages + 2 * replied + 10 * liked AS score
FROM tagged LEFT JOIN reaction USING (message)
GROUP BY creator ORDER BY score DESC, creator LIMIT 100;

-- BI 6
WITH tagged AS MATERIALIZED (
    SELECT message, creator FROM message_tag WHERE tag IN (SELECT id FROM tag WHERE name = $tag)
), fan AS (SELECT DISTINCT creator, person FROM tagged LEFT JOIN likes USING (message))
SELECT creator, coalesce(sum(p.likes), 0) AS score FROM fan LEFT JOIN popularity p USING (person)
GROUP BY creator ORDER BY score DESC, creator LIMIT 100;

-- BI 7
WITH tagged AS MATERIALIZED (
    SELECT message FROM message_tag WHERE tag IN (SELECT id FROM tag WHERE name = $tag)
), reply AS (SELECT message, tag FROM message_tag WHERE parent IN (FROM tagged))
SELECT name, count(*) AS replies
FROM reply ANTI JOIN tagged USING (message) JOIN tag t ON t.id = reply.tag
GROUP BY name ORDER BY replies DESC, name LIMIT 100;

-- BI 8
WITH wanted AS (SELECT id FROM tag WHERE name = $tag), scored AS MATERIALIZED (
    SELECT person, sum(points) AS score FROM (
        SELECT person, 100 AS points FROM interest WHERE tag IN (FROM wanted)
        UNION ALL
        SELECT creator, 1 FROM message_tag
        WHERE tag IN (FROM wanted) AND created > $startDate AND created < $endDate
    ) GROUP BY person
), around AS (SELECT a, sum(score) AS total FROM knows JOIN scored ON person = b GROUP BY a)
SELECT person, score, coalesce(total, 0) AS friends FROM scored LEFT JOIN around ON a = person
ORDER BY score + friends DESC, person LIMIT 100;

-- BI 9
WITH best AS (
    SELECT root_creator AS id, count(*) - count(parent) AS threads, count(*) AS messages
    FROM message WHERE created BETWEEN $startDate AND $endDate AND root_created >= $startDate
    GROUP BY root_creator ORDER BY messages DESC, root_creator LIMIT 100
)
SELECT id, first_name, last_name, threads, messages FROM best JOIN person USING (id)
ORDER BY messages DESC, id;

-- BI 10
WITH RECURSIVE near(person, distance) USING KEY (person) AS (
    SELECT $personId::BIGINT, 0
    UNION ALL
    SELECT DISTINCT b, distance + 1 FROM near JOIN knows ON a = person
    ANTI JOIN recurring.near seen ON seen.person = b
    WHERE distance < $maxPathDistance
), expert AS (
    SELECT id FROM near JOIN person p ON p.id = near.person
    WHERE distance >= $minPathDistance AND country = $country
), written AS MATERIALIZED (
    SELECT message, creator, name, class FROM message_tag m JOIN tag t ON t.id = m.tag
    WHERE creator IN (FROM expert)
)
SELECT creator, name, count(*) AS messages FROM written
WHERE message IN (SELECT message FROM written WHERE class = $tagClass)
GROUP BY ALL ORDER BY messages DESC, name, creator LIMIT 100;

-- BI 11
WITH resident AS (SELECT id FROM person WHERE country = $country), edge AS MATERIALIZED (
    SELECT a, b FROM knows
    WHERE a < b AND created BETWEEN $startDate AND $endDate
        AND a IN (FROM resident) AND b IN (FROM resident)
)
SELECT count(*) FROM edge x JOIN edge y ON y.a = x.b JOIN edge z ON z.a = x.a AND z.b = y.b;

-- BI 12
WITH written AS (
    SELECT creator, count(*) AS n FROM message
    WHERE created > $startDate AND has_content AND length < $lengthThreshold
        AND language IN (SELECT unnest($languages))
    GROUP BY creator
)
SELECT coalesce(n, 0) AS messages, count(*) AS persons FROM person LEFT JOIN written ON creator = id
GROUP BY ALL ORDER BY persons DESC, messages DESC;

-- BI 13
WITH resident AS (SELECT id, created FROM person WHERE country = $country AND created < $endDate),
written AS (
    SELECT creator, count(*) AS n FROM message
    WHERE created <= $endDate AND creator IN (SELECT id FROM resident) GROUP BY creator
), zombie AS MATERIALIZED (
    SELECT id FROM resident LEFT JOIN written ON creator = id
    WHERE coalesce(n, 0) <= date_diff('month', created, $endDate)
), liked AS (
    SELECT author, sum(likes) AS n, sum(likes) FILTER (actor IN (FROM zombie)) AS undead
    FROM interaction
    WHERE author IN (FROM zombie) AND actor IN (SELECT id FROM person WHERE created < $endDate)
    GROUP BY author
)
SELECT id, coalesce(undead, 0) AS part, coalesce(n, 0) AS whole,
    if(whole = 0, 0, part / whole) AS score
FROM zombie LEFT JOIN liked ON author = id
ORDER BY score DESC, id LIMIT 100;

-- BI 14
WITH best AS (
    SELECT a, b, city, score FROM friendship JOIN person ON id = a
    WHERE country = $country1 AND b IN (SELECT id FROM person WHERE country = $country2)
    QUALIFY row_number() OVER (PARTITION BY city ORDER BY score DESC, a, b) = 1
)
SELECT a, b, name, score FROM best JOIN place ON id = city ORDER BY score DESC, a, b LIMIT 100;

-- BI 15
WITH RECURSIVE scored AS (
    SELECT least(creator, parent_creator) AS low, greatest(creator, parent_creator) AS high,
        sum(if(parent = root, 2, 1)) / 2 AS score
    FROM message
    WHERE parent IS NOT NULL AND created >= $startDate
        AND forum IN (SELECT id FROM forum WHERE created BETWEEN $startDate AND $endDate)
    GROUP BY ALL
), edge AS MATERIALIZED (
    SELECT a, b, 1 / (coalesce(score, 0) + 1) AS weight
    FROM knows LEFT JOIN scored ON low = least(a, b) AND high = greatest(a, b)
), seed(forward, person) AS (VALUES (true, $person1Id::BIGINT), (false, $person2Id::BIGINT)),
{closest}
SELECT coalesce(min(total), -1) FROM closest;

-- BI 16
WITH poster AS MATERIALIZED (
    SELECT true AS is_a, creator, count(*) AS n FROM message_tag
    WHERE tag IN (SELECT id FROM tag WHERE name = $tagA)
        AND created >= $dateA AND created < $dateA + INTERVAL 1 DAY
    GROUP BY creator
    UNION ALL
    SELECT false, creator, count(*) FROM message_tag
    WHERE tag IN (SELECT id FROM tag WHERE name = $tagB)
        AND created >= $dateB AND created < $dateB + INTERVAL 1 DAY
    GROUP BY creator
), connected AS (
    SELECT a FROM knows
    JOIN poster x ON x.creator = a
    JOIN poster y ON y.creator = b AND y.is_a = x.is_a
    GROUP BY a, x.is_a HAVING count(*) > $maxKnowsLimit
)
SELECT creator, max(n) FILTER (is_a), max(n) FILTER (NOT is_a)
FROM poster ANTI JOIN connected ON a = creator
GROUP BY creator HAVING count(*) = 2 ORDER BY sum(n) DESC, creator LIMIT 20;

-- BI 17
WITH tagged AS MATERIALIZED (
    SELECT message, created, creator, forum, parent FROM message_tag
    WHERE tag IN (SELECT id FROM tag WHERE name = $tag)
), membership AS MATERIALIZED (
    SELECT forum, person FROM member
    WHERE forum IN (SELECT forum FROM tagged) AND person IN (SELECT creator FROM tagged)
), talk AS MATERIALIZED (
    SELECT m.message, m.created, m.forum, m.creator AS author, c.creator AS replier
    FROM tagged m JOIN tagged c ON c.parent = m.message WHERE c.creator <> m.creator
), shared AS MATERIALIZED (
    SELECT DISTINCT t.message, t.created, t.forum, x.forum AS source FROM talk t
    JOIN membership x ON x.person = t.author AND x.forum <> t.forum
    SEMI JOIN membership y ON y.person = t.replier AND y.forum = x.forum
), earliest AS (SELECT creator, forum, min(created) AS created FROM tagged GROUP BY ALL)
SELECT creator, count(DISTINCT message) AS messages
FROM earliest e
JOIN shared s ON s.source = e.forum AND s.created > e.created + to_hours($delta)
ANTI JOIN membership m ON m.forum = s.forum AND m.person = e.creator
GROUP BY creator ORDER BY messages DESC, creator LIMIT 10;

-- BI 18
WITH edge AS MATERIALIZED (
    SELECT a, b FROM knows
    WHERE a IN (SELECT person FROM interest WHERE tag IN (SELECT id FROM tag WHERE name = $tag))
), pair AS (
    SELECT x.a, y.a AS b, count(*) AS mutual FROM edge x JOIN edge y ON x.b = y.b AND x.a < y.a
    GROUP BY ALL
), best AS (FROM pair ANTI JOIN edge USING (a, b) ORDER BY mutual DESC, a, b LIMIT 20)
SELECT unnest([a, b]) AS one, unnest([b, a]) AS two, mutual FROM best
ORDER BY mutual DESC, one, two LIMIT 20;

-- BI 19
WITH RECURSIVE edge AS NOT MATERIALIZED (FROM friendship WHERE exchanges > 0),
seed(forward, person) AS (
    SELECT true, id FROM person WHERE city = $city1Id
    UNION ALL
    SELECT false, id FROM person WHERE city = $city2Id
),
{closest}
FROM closest ORDER BY source, target;

-- BI 20
WITH RECURSIVE edge AS NOT MATERIALIZED (FROM classmates), seed(forward, person) AS (
    SELECT true, person FROM job
    WHERE company IN (SELECT id FROM organisation WHERE name = $company)
    UNION ALL
    SELECT false, $person2Id::BIGINT
),
{closest}
SELECT source, total FROM closest ORDER BY source LIMIT 20;
