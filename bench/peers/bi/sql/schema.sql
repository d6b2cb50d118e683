-- Posts and comments share one table. A column marked * is copied from elsewhere to save a join.
-- There are no keys or indexes: they slow the writes, and DuckDB's joins do not use them.

CREATE TABLE place AS FROM new_Place;
CREATE TABLE organisation AS FROM new_Organisation;
CREATE TABLE tag_class AS FROM new_TagClass;
CREATE TABLE tag AS
SELECT t.*, c.name AS class FROM new_Tag t JOIN tag_class c ON c.id = t.TypeTagClassId;

CREATE TABLE person (
    created TIMESTAMP, id BIGINT, first_name TEXT, last_name TEXT, gender TEXT, birthday DATE,
    ip TEXT, browser TEXT, city INT, languages TEXT, emails TEXT,
    country TEXT -- *
);
CREATE TABLE forum (created TIMESTAMP, id BIGINT, title TEXT, moderator BIGINT);
CREATE TABLE message (
    created TIMESTAMP, id BIGINT, image TEXT, ip TEXT, browser TEXT, content TEXT, length INT,
    creator BIGINT, country INT, parent BIGINT,
    has_content BOOLEAN, parent_creator BIGINT, -- *
    root BIGINT, root_creator BIGINT, root_created TIMESTAMP, forum BIGINT, language TEXT -- *
);
CREATE TABLE message_tag (
    tag INT, message BIGINT,
    created TIMESTAMP, creator BIGINT, forum BIGINT, parent BIGINT -- *
);
CREATE TABLE likes (
    created TIMESTAMP, person BIGINT, message BIGINT,
    author BIGINT, of_post BOOLEAN -- *
);
CREATE TABLE knows (created TIMESTAMP, a BIGINT, b BIGINT); -- in both directions
CREATE TABLE member (created TIMESTAMP, forum BIGINT, person BIGINT);
CREATE TABLE forum_tag (forum BIGINT, tag INT);
CREATE TABLE interest (person BIGINT, tag INT);
CREATE TABLE study (person BIGINT, university INT, year INT);
CREATE TABLE job (person BIGINT, company INT, year INT);

-- The tables that derive.sql keeps up to date.
CREATE TABLE reaction (message BIGINT, replies INT, likes INT);
CREATE TABLE interaction (actor BIGINT, author BIGINT, replies INT, likes INT);
CREATE TABLE popularity (person BIGINT, likes INT);
CREATE TABLE forum_rank (forum BIGINT, created TIMESTAMP, members INT);
CREATE TABLE friendship (a BIGINT, b BIGINT, score INT, exchanges INT, weight INT);
CREATE TABLE classmates (a BIGINT, b BIGINT, weight INT);
