"""Reduces an answer to a digest that is the same whichever engine gave it."""

import hashlib
import json
import re
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any

from peers import READS
from peers.calls import DAY_MILLIS

Rows = list[list[Any]]

# The driver's names for each statement's columns, in the statement's order.
WHO = "personId personFirstName personLastName"
COLUMNS = {
    "IC1": "friendId friendLastName distanceFromPerson friendBirthday friendCreationDate"
    " friendGender friendBrowserUsed friendLocationIp friendEmails friendLanguages"
    " friendCityName friendUniversities friendCompanies",
    "IC2": f"{WHO} messageId messageContent messageCreationDate",
    "IC3": f"{WHO} xCount yCount count",
    "IC4": "tagName postCount",
    "IC5": "forumTitle postCount",
    "IC6": "tagName postCount",
    "IC7": f"{WHO} likeCreationDate messageId messageContent minutesLatency isNew",
    "IC8": f"{WHO} commentCreationDate commentId commentContent",
    "IC9": f"{WHO} messageId messageContent messageCreationDate",
    "IC10": f"{WHO} commonInterestScore personGender personCityName",
    "IC11": f"{WHO} organizationName organizationWorkFromYear",
    "IC12": f"{WHO} tagNames replyCount",
    "IC13": "shortestPathLength",
    "IC14": "personIdsInPath pathWeight",
}


def digest(read: str, rows: Rows) -> str:
    """Ignores the differences of representation and order that LDBC's validation allows."""
    columns = COLUMNS[read].split()
    cells: list[Any] = [[_cell(*pair) for pair in zip(columns, row, strict=True)] for row in rows]
    if read == "IC14":  # paths of equal weight come in any order
        cells = [[weight for _, weight in cells], sorted(cells)]
    return hashlib.sha256(json.dumps(cells).encode()).hexdigest()[:12]


def validation_digests(file: Path) -> dict[str, list[str]]:
    """Digests each complex read's answers in a validation file that Kith wrote."""
    digests: dict[str, list[str]] = {read: [] for read in READS}
    decoder = json.JSONDecoder()
    with file.open(encoding="utf-8") as lines:
        for line in lines:
            operation, end = decoder.raw_decode(line)
            result = json.loads(line[end + 1 :])
            if number := re.search(r"IdQ(\d+)", " ".join(operation)):
                read = f"IC{number[1]}"
                objects = result if isinstance(result, list) else [result]
                rows = [[row[column] for column in COLUMNS[read].split()] for row in objects]
                digests[read].append(digest(read, rows))
    return digests


def _cell(column: str, value: Any) -> Any:
    if column in ("friendUniversities", "friendCompanies"):
        return sorted(map(_affiliation, value or []))
    if column in ("friendEmails", "friendLanguages", "tagNames"):
        return sorted(value.split(";") if value and isinstance(value, str) else value or [])
    if column == "pathWeight":
        return float(value)
    if isinstance(value, date):
        return (value - date(1970, 1, 1)).days * DAY_MILLIS
    return int(value) if isinstance(value, Decimal) else value


def _affiliation(member: dict[str, Any] | list[str]) -> list[str]:
    if isinstance(member, dict):
        return [member["organizationName"], str(member["year"]), member["placeName"]]
    return member
