"""SNB's graph as the node and edge tables that both peers hold."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Node:
    """A node table: the leading columns of one input table."""

    label: str
    source: str
    columns: str

    @property
    def name(self) -> str:
        return self.label

    @property
    def fields(self) -> tuple[int, ...]:
        return tuple(range(len(self.columns.split(","))))


@dataclass(frozen=True)
class Edge:
    """An edge table: `fields` picks start, end and any property from one input table."""

    label: str
    start: str
    end: str
    source: str
    fields: tuple[int, ...] = (0, 1)
    column: str = ""
    multiplicity: str = "MANY_MANY"

    @property
    def name(self) -> str:
        return f"{self.start}_{self.label}_{self.end}"


NODES = [
    Node(
        "Person",
        "person",
        "id INT64, firstName STRING, lastName STRING, gender STRING, birthday DATE,"
        " creationDate INT64, locationIP STRING, browserUsed STRING, languages STRING, emails TEXT",
    ),
    Node("Forum", "forum", "id INT64, title STRING, creationDate INT64"),
    Node(
        "Post",
        "post",
        "id INT64, imageFile STRING, creationDate INT64, locationIP STRING,"
        " browserUsed STRING, language STRING, content TEXT, length INT32",
    ),
    Node(
        "Comment",
        "comment",
        "id INT64, creationDate INT64, locationIP STRING,"
        " browserUsed STRING, content TEXT, length INT32",
    ),
    Node("Tag", "tag", "id INT64, name STRING, url STRING"),
    Node("TagClass", "tagclass", "id INT64, name STRING, url STRING"),
    Node("Place", "place", "id INT64, name STRING, url STRING, type STRING"),
    Node("Organisation", "organisation", "id INT64, type STRING, name STRING, url STRING"),
]

# A message's date is repeated on its creator edge, so a date filter need not visit the message.
DATED = "creationDate INT64"
EDGES = [
    Edge("knows", "Person", "Person", "person_knows_person", (0, 1, 2), DATED),
    Edge("likes", "Person", "Post", "person_likes_post", (0, 1, 2), DATED),
    Edge("likes", "Person", "Comment", "person_likes_comment", (0, 1, 2), DATED),
    Edge("hasMember", "Forum", "Person", "forum_hasMember_person", (0, 1, 2), "joinDate INT64"),
    Edge(
        "studyAt",
        "Person",
        "Organisation",
        "person_studyAt_organisation",
        (0, 1, 2),
        "classYear INT64",
    ),
    Edge(
        "workAt",
        "Person",
        "Organisation",
        "person_workAt_organisation",
        (0, 1, 2),
        "workFrom INT64",
    ),
    Edge("hasInterest", "Person", "Tag", "person_hasInterest_tag"),
    Edge("hasTag", "Forum", "Tag", "forum_hasTag_tag"),
    Edge("hasTag", "Post", "Tag", "post_hasTag_tag"),
    Edge("hasTag", "Comment", "Tag", "comment_hasTag_tag"),
    Edge("hasCreator", "Post", "Person", "post", (0, 8, 2), DATED, "MANY_ONE"),
    Edge("hasCreator", "Comment", "Person", "comment", (0, 6, 1), DATED, "MANY_ONE"),
    Edge("containerOf", "Forum", "Post", "post", (9, 0), "", "ONE_MANY"),
    Edge("replyOf", "Comment", "Post", "comment", (0, 8), "", "MANY_ONE"),
    Edge("replyOf", "Comment", "Comment", "comment", (0, 9), "", "MANY_ONE"),
    Edge("hasModerator", "Forum", "Person", "forum", (0, 3), "", "MANY_ONE"),
    Edge("isLocatedIn", "Person", "Place", "person", (0, 10), "", "MANY_ONE"),
    Edge("isLocatedIn", "Post", "Place", "post", (0, 10), "", "MANY_ONE"),
    Edge("isLocatedIn", "Comment", "Place", "comment", (0, 7), "", "MANY_ONE"),
    Edge("isLocatedIn", "Organisation", "Place", "organisation", (0, 4), "", "MANY_ONE"),
    Edge("isPartOf", "Place", "Place", "place", (0, 4), "", "MANY_ONE"),
    Edge("hasType", "Tag", "TagClass", "tag", (0, 3), "", "MANY_ONE"),
    Edge("isSubclassOf", "TagClass", "TagClass", "tagclass", (0, 3), "", "MANY_ONE"),
]
