"""Reads the files of queries."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from peers import CompareError
from peers.adhoc import Parameters

SUPPLIED = {file.stem: file for file in sorted(Path(__file__).with_name("queries").iterdir())}


@dataclass(frozen=True)
class Query:
    """A statement named GROUP/NAME, with its translations by engine."""

    name: str
    cypher: str
    translations: dict[str, str] = field(default_factory=dict)

    def text(self, engine: str) -> str:
        return self.translations.get(engine, self.cypher)

    def calls(self, values: dict[str, list[Any]]) -> list[Parameters]:
        """One call for each of its parameters' values, or one in all if it has none."""
        names = sorted(set(re.findall(r"\$(\w+)", self.cypher)))
        if unknown := set(names) - set(values):
            raise CompareError(
                f"{self.name}: there are no values for ${min(unknown)}. Use {', '.join(values)}."
            )
        rows = zip(*(values[name] for name in names), strict=True)
        return [dict(zip(names, row, strict=True)) for row in rows] or [{}]


def read_queries(files: list[Path]) -> list[Query]:
    """Reads `// GROUP/NAME` and a statement, then any `// for ENGINE...` and its translation."""
    queries: dict[str, Query] = {}
    for file in files:
        query = None
        for head, text in _entries(file):
            if query and head.startswith("for "):
                query.translations.update(dict.fromkeys(head.split()[1:], text))
            elif head in queries or head.startswith("for "):
                raise CompareError(f"{file}: '// {head}' must be a GROUP/NAME that is not taken.")
            else:
                query = queries[head] = Query(head, text)
        if query is None:
            raise CompareError(f"{file}: no query. Write '// GROUP/NAME' above each statement.")
    return list(queries.values())


def _entries(file: Path) -> list[tuple[str, str]]:
    try:
        content = file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise CompareError(f"{file}: not UTF-8. Save it as UTF-8.") from None
    _, *parts = re.split(r"(?m)^// (\w+/\S+|for(?: (?:ladybug|neug))+)[ \t]*\n", content)
    texts = (text.strip().removesuffix(";") for text in parts[1::2])
    return list(zip(parts[::2], texts, strict=True))
