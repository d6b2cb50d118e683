"""A BI data set: its files, their columns, and its parameters."""

import csv
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from peers import CompareError

STATIC = {
    "Organisation": "id type name url LocationPlaceId",
    "Place": "id name url type PartOfPlaceId",
    "Tag": "id name url TypeTagClassId",
    "TagClass": "id name url SubclassOfTagClassId",
}
DYNAMIC = {
    "Comment": "creationDate id locationIP browserUsed content length CreatorPersonId"
    " LocationCountryId ParentPostId ParentCommentId",
    "Comment_hasTag_Tag": "creationDate CommentId TagId",
    "Forum": "creationDate id title ModeratorPersonId",
    "Forum_hasMember_Person": "creationDate ForumId PersonId",
    "Forum_hasTag_Tag": "creationDate ForumId TagId",
    "Person": "creationDate id firstName lastName gender birthday locationIP browserUsed"
    " LocationCityId language email",
    "Person_hasInterest_Tag": "creationDate PersonId TagId",
    "Person_knows_Person": "creationDate Person1Id Person2Id",
    "Person_likes_Comment": "creationDate PersonId CommentId",
    "Person_likes_Post": "creationDate PersonId PostId",
    "Person_studyAt_University": "creationDate PersonId UniversityId classYear",
    "Person_workAt_Company": "creationDate PersonId CompanyId workFrom",
    "Post": "creationDate id imageFile locationIP browserUsed language content length"
    " CreatorPersonId ContainerForumId LocationCountryId",
    "Post_hasTag_Tag": "creationDate PostId TagId",
}
DELETED = {
    **dict.fromkeys(("Comment", "Forum", "Person", "Post"), "deletionDate id"),
    "Forum_hasMember_Person": "deletionDate ForumId PersonId",
    "Person_knows_Person": "deletionDate Person1Id Person2Id",
    "Person_likes_Comment": "deletionDate PersonId CommentId",
    "Person_likes_Post": "deletionDate PersonId PostId",
}

# The projected layout keeps each foreign key in a file of its own, named here.
PROJECTED = {
    "Organisation": {"LocationPlaceId": "Organisation_isLocatedIn_Place"},
    "Place": {"PartOfPlaceId": "Place_isPartOf_Place"},
    "Tag": {"TypeTagClassId": "Tag_hasType_TagClass"},
    "TagClass": {"SubclassOfTagClassId": "TagClass_isSubclassOf_TagClass"},
    "Comment": {
        "CreatorPersonId": "Comment_hasCreator_Person",
        "LocationCountryId": "Comment_isLocatedIn_Country",
        "ParentPostId": "Comment_replyOf_Post",
        "ParentCommentId": "Comment_replyOf_Comment",
    },
    "Forum": {"ModeratorPersonId": "Forum_hasModerator_Person"},
    "Person": {"LocationCityId": "Person_isLocatedIn_City"},
    "Post": {
        "CreatorPersonId": "Post_hasCreator_Person",
        "ContainerForumId": "Forum_containerOf_Post",
        "LocationCountryId": "Post_isLocatedIn_Country",
    },
}


class DataSet:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        downloads = (folder / f"graphs/csv/bi/composite-{k}-fk" for k in ("merged", "projected"))
        self.graph = next(filter(Path.is_dir, downloads), folder)
        snapshot = self.graph / "initial_snapshot/dynamic"
        if not (snapshot / "Person").is_dir():
            raise CompareError(
                f"{folder}: no initial_snapshot/dynamic/Person. Give a BI data set;"
                " `kith generate --workload bi` writes one."
            )
        self.projected = (snapshot / "Post_hasCreator_Person").is_dir()

    def files(self, folder: str) -> list[Path]:
        return sorted((self.graph / folder).glob("part-*.csv*"))

    def days(self) -> list[str]:
        batches = self.graph.glob("*/dynamic/*/batch_id=*")
        return sorted({batch.name.removeprefix("batch_id=") for batch in batches})

    def calls(self, variant: str, rows: int) -> list[dict[str, str]]:
        """The first rows of a variant's parameter file, as text, repeated if they run out."""
        with (self.folder / f"parameters/bi-{variant}.csv").open(encoding="utf-8") as lines:
            return [
                {column.partition(":")[0]: text for column, text in row.items()}
                for row in islice(cycle(csv.DictReader(lines, delimiter="|")), rows)
            ]


def arguments(call: Mapping[str, str]) -> dict[str, Any]:
    """Gives each parameter its type."""
    try:
        return {name: _parser(name)(text) for name, text in call.items()}
    except (ValueError, TypeError) as error:
        raise CompareError(f"bad parameters {dict(call)}: {error}") from None


def _parser(name: str) -> Callable[[str], Any]:
    if "date" in name.lower():
        return _time
    if name.endswith(("Id", "Distance", "Limit", "Threshold", "delta")):
        return int
    return (lambda text: text.split(";")) if name == "languages" else str


def _time(text: str) -> datetime:
    time = datetime.fromisoformat(text)
    return time.astimezone(UTC).replace(tzinfo=None) if time.tzinfo else time
