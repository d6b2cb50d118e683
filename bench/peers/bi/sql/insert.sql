-- Adds the snapshot or a day from the new_* views. Rows are sorted so that scans can skip blocks.

INSERT INTO person
SELECT p.*, country.name
FROM new_Person p
JOIN place city ON city.id = p.LocationCityId
JOIN place country ON country.id = city.PartOfPlaceId;

INSERT INTO forum FROM new_Forum ORDER BY creationDate;
INSERT INTO forum_tag SELECT ForumId, TagId FROM new_Forum_hasTag_Tag;
INSERT INTO interest SELECT PersonId, TagId FROM new_Person_hasInterest_Tag ORDER BY TagId;
INSERT INTO study SELECT PersonId, UniversityId, classYear FROM new_Person_studyAt_University;
INSERT INTO job SELECT PersonId, CompanyId, workFrom FROM new_Person_workAt_Company;

CREATE TEMP TABLE added_knows AS
SELECT creationDate, unnest([Person1Id, Person2Id]) AS a, unnest([Person2Id, Person1Id]) AS b
FROM new_Person_knows_Person;
INSERT INTO knows FROM added_knows ORDER BY a;

CREATE TEMP TABLE added_member AS FROM new_Forum_hasMember_Person;
INSERT INTO member FROM added_member ORDER BY ForumId;

INSERT INTO message
SELECT creationDate, id, imageFile, locationIP, browserUsed, content, length, CreatorPersonId,
    LocationCountryId, NULL, content IS NOT NULL, NULL,
    id, CreatorPersonId, creationDate, ContainerForumId, language
FROM new_Post ORDER BY creationDate;

CREATE TEMP TABLE added_comment AS
SELECT *, coalesce(ParentPostId, ParentCommentId) AS parent FROM new_Comment;

CREATE TEMP TABLE added_reply AS
WITH RECURSIVE placed AS (
    SELECT c.id, c.CreatorPersonId AS creator, c.parent, m.creator AS parent_creator,
        m.root, m.root_creator, m.root_created, m.forum, m.language
    FROM added_comment c JOIN message m ON m.id = c.parent
    UNION ALL
    SELECT c.id, c.CreatorPersonId, c.parent, m.creator,
        m.root, m.root_creator, m.root_created, m.forum, m.language
    FROM added_comment c JOIN placed m ON m.id = c.ParentCommentId
)
FROM placed;

INSERT INTO message
SELECT creationDate, id, NULL, locationIP, browserUsed, content, length, creator,
    LocationCountryId, r.parent, content IS NOT NULL, parent_creator,
    root, root_creator, root_created, forum, language
FROM added_comment JOIN added_reply r USING (id) ORDER BY creationDate;

INSERT INTO message_tag
SELECT t.TagId, m.id, m.created, m.creator, m.forum, m.parent
FROM (FROM new_Post_hasTag_Tag UNION ALL FROM new_Comment_hasTag_Tag) t
JOIN message m ON m.id = t.PostId
ORDER BY t.TagId, m.created;

CREATE TEMP TABLE added_like AS
SELECT l.creationDate AS created, l.PersonId AS person, m.id AS message, m.creator AS author,
    m.parent IS NULL AS of_post
FROM (FROM new_Person_likes_Post UNION ALL FROM new_Person_likes_Comment) l
JOIN message m ON m.id = l.PostId;
INSERT INTO likes FROM added_like ORDER BY message;

-- What derive.sql has to count. delete.sql adds to both.
CREATE TEMP TABLE change AS
SELECT creator AS actor, parent_creator AS author, parent AS message, 1 AS replies, 0 AS likes
FROM added_reply
UNION ALL
SELECT person, author, message, 0, 1 FROM added_like;
CREATE TEMP TABLE changed_forum AS SELECT DISTINCT ForumId AS id FROM added_member;

DROP TABLE added_member;
DROP TABLE added_comment;
DROP TABLE added_reply;
DROP TABLE added_like;
