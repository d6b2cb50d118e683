-- The large precomputed tables follow the changes; those with a row to a friendship are rebuilt.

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

-- BI 14's score and BI 19's weight.
CREATE OR REPLACE TABLE friendship AS
SELECT a, b,
    if(ab.replies > 0, 4, 0) + if(ba.replies > 0, 1, 0)
        + if(ab.likes > 0, 10, 0) + if(ba.likes > 0, 1, 0) AS score,
    coalesce(ab.replies, 0) + coalesce(ba.replies, 0) AS exchanges,
    greatest(round(40 - sqrt(exchanges)), 1)::INT AS weight
FROM knows
LEFT JOIN interaction ab ON ab.actor = a AND ab.author = b
LEFT JOIN interaction ba ON ba.actor = b AND ba.author = a;

-- BI 20.
CREATE OR REPLACE TABLE classmates AS
SELECT a, b, min(abs(x.year - y.year)) + 1 AS weight
FROM knows
JOIN study x ON x.person = a
JOIN study y ON y.person = b AND y.university = x.university
GROUP BY ALL;

DROP TABLE change;
DROP TABLE changed_forum;
