-- The rows of each entity, named as in the data set.
SELECT if(parent IS NULL, 'Post', 'Comment'), count(*) FROM message GROUP BY ALL
UNION ALL
SELECT if(parent IS NULL, 'Post', 'Comment') || '_hasTag_Tag', count(*) FROM message_tag GROUP BY ALL
UNION ALL
SELECT 'Person_likes_' || if(of_post, 'Post', 'Comment'), count(*) FROM likes GROUP BY ALL
UNION ALL SELECT 'Forum', count(*) FROM forum
UNION ALL SELECT 'Forum_hasMember_Person', count(*) FROM member
UNION ALL SELECT 'Forum_hasTag_Tag', count(*) FROM forum_tag
UNION ALL SELECT 'Person', count(*) FROM person
UNION ALL SELECT 'Person_hasInterest_Tag', count(*) FROM interest
UNION ALL SELECT 'Person_knows_Person', count(*) // 2 FROM knows
UNION ALL SELECT 'Person_studyAt_University', count(*) FROM study
UNION ALL SELECT 'Person_workAt_Company', count(*) FROM job;
