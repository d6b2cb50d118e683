-- Removes what the old_* views name, with the cascade.

CREATE TEMP TABLE dead_person AS SELECT id FROM old_Person;

CREATE TEMP TABLE dead_forum AS
SELECT id FROM old_Forum
UNION
SELECT id FROM forum
WHERE moderator IN (FROM dead_person) AND (title LIKE 'Wall %' OR title LIKE 'Album %');

-- The recursion sees only the threads that lose a message.
CREATE TEMP TABLE dead_message AS
WITH RECURSIVE named AS MATERIALIZED (
    SELECT id, root FROM message
    WHERE id IN (SELECT id FROM old_Post UNION ALL SELECT id FROM old_Comment)
    UNION ALL
    SELECT id, root FROM message WHERE creator IN (FROM dead_person)
    UNION ALL
    SELECT id, root FROM message WHERE forum IN (FROM dead_forum)
), thread AS MATERIALIZED (
    SELECT id, parent, creator, parent_creator FROM message WHERE root IN (SELECT root FROM named)
), dead AS (
    SELECT id FROM named
    UNION
    SELECT t.id FROM thread t JOIN dead d ON d.id = t.parent
)
FROM thread SEMI JOIN dead USING (id);

CREATE TEMP TABLE dead_like AS
SELECT person, message, author FROM likes WHERE person IN (FROM dead_person)
UNION
SELECT person, message, author FROM likes WHERE message IN (SELECT id FROM dead_message)
UNION
SELECT person, message, author FROM likes
SEMI JOIN (FROM old_Person_likes_Post UNION ALL FROM old_Person_likes_Comment) o
    ON o.PersonId = person AND o.PostId = message;

INSERT INTO change
SELECT creator, parent_creator, parent, -1, 0 FROM dead_message WHERE parent IS NOT NULL
UNION ALL
SELECT person, author, message, 0, -1 FROM dead_like;

INSERT INTO changed_forum
FROM dead_forum
UNION SELECT ForumId FROM old_Forum_hasMember_Person
UNION SELECT forum FROM member WHERE person IN (FROM dead_person);

DELETE FROM likes l USING dead_like d WHERE l.person = d.person AND l.message = d.message;
DELETE FROM message_tag WHERE message IN (SELECT id FROM dead_message);
DELETE FROM message WHERE id IN (SELECT id FROM dead_message);

DELETE FROM member USING old_Forum_hasMember_Person WHERE forum = ForumId AND person = PersonId;
DELETE FROM member WHERE forum IN (FROM dead_forum);
DELETE FROM forum_tag WHERE forum IN (FROM dead_forum);
DELETE FROM forum WHERE id IN (FROM dead_forum);

CREATE TEMP TABLE dead_knows AS
SELECT unnest([Person1Id, Person2Id]) AS a, unnest([Person2Id, Person1Id]) AS b
FROM old_Person_knows_Person
UNION ALL
SELECT unnest([a, b]), unnest([b, a]) FROM knows WHERE a IN (FROM dead_person);
DELETE FROM knows k USING dead_knows d WHERE k.a = d.a AND k.b = d.b;
DELETE FROM friendship f USING dead_knows d WHERE f.a = d.a AND f.b = d.b;
DELETE FROM classmates c USING dead_knows d WHERE c.a = d.a AND c.b = d.b;

UPDATE forum SET moderator = NULL WHERE moderator IN (FROM dead_person);
DELETE FROM member WHERE person IN (FROM dead_person);
DELETE FROM interest WHERE person IN (FROM dead_person);
DELETE FROM study WHERE person IN (FROM dead_person);
DELETE FROM job WHERE person IN (FROM dead_person);
DELETE FROM person WHERE id IN (FROM dead_person);

DROP TABLE dead_person;
DROP TABLE dead_forum;
DROP TABLE dead_message;
DROP TABLE dead_like;
DROP TABLE dead_knows;
