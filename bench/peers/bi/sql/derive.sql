-- Brings the precomputed tables up to date with the changes. None is rebuilt.

-- BI 5: each message's direct replies and likes.
MERGE INTO reaction r
USING (
    SELECT message, sum(replies)::INT AS replies, sum(likes)::INT AS likes FROM change GROUP BY ALL
) c ON r.message = c.message
WHEN MATCHED THEN UPDATE SET replies = r.replies + c.replies, likes = r.likes + c.likes
WHEN NOT MATCHED THEN INSERT;

-- BI 6: the likes that each person has received.
MERGE INTO popularity p
USING (SELECT author, sum(likes)::INT AS likes FROM change GROUP BY ALL) c ON p.person = c.author
WHEN MATCHED THEN UPDATE SET likes = p.likes + c.likes
WHEN NOT MATCHED THEN INSERT;

-- BI 13, 14 and 19: how often one person has replied to and liked another.
MERGE INTO interaction i
USING (
    SELECT actor, author, sum(replies)::INT AS replies, sum(likes)::INT AS likes
    FROM change GROUP BY ALL
) c ON i.actor = c.actor AND i.author = c.author
WHEN MATCHED THEN UPDATE SET replies = i.replies + c.replies, likes = i.likes + c.likes
WHEN NOT MATCHED THEN INSERT;

-- BI 4: each forum's largest membership from one country.
DELETE FROM forum_rank WHERE forum IN (FROM changed_forum);
INSERT INTO forum_rank
SELECT f.id, f.created, max(members)
FROM (
    SELECT forum, country, count(*) AS members
    FROM member JOIN person p ON p.id = person
    WHERE forum IN (FROM changed_forum)
    GROUP BY ALL
) JOIN forum f ON f.id = forum
GROUP BY ALL;

-- BI 14's score and BI 19's weight, where the friendship is new or its ends have interacted.
CREATE TEMP TABLE stale AS
SELECT a, b FROM knows SEMI JOIN (
    SELECT actor AS a, author AS b FROM change
    UNION ALL SELECT author, actor FROM change
    UNION ALL SELECT a, b FROM added_knows
) USING (a, b);
DELETE FROM friendship f USING stale s WHERE f.a = s.a AND f.b = s.b;
INSERT INTO friendship
WITH counted AS MATERIALIZED (FROM interaction SEMI JOIN stale ON actor = a AND author = b)
SELECT a, b,
    if(ab.replies > 0, 4, 0) + if(ba.replies > 0, 1, 0)
        + if(ab.likes > 0, 10, 0) + if(ba.likes > 0, 1, 0),
    coalesce(ab.replies, 0) + coalesce(ba.replies, 0) AS exchanges,
    greatest(round(40 - sqrt(exchanges)), 1)
FROM stale
LEFT JOIN counted ab ON ab.actor = a AND ab.author = b
LEFT JOIN counted ba ON ba.actor = b AND ba.author = a
ORDER BY a;

-- BI 20. A person's studies arrive with the person, so only new friendships count.
INSERT INTO classmates
SELECT a, b, min(abs(x.year - y.year)) + 1
FROM added_knows
JOIN study x ON x.person = a
JOIN study y ON y.person = b AND y.university = x.university
SEMI JOIN stale USING (a, b)
GROUP BY ALL;

DROP TABLE change;
DROP TABLE changed_forum;
DROP TABLE added_knows;
DROP TABLE stale;
