"""Writes the SQL that reads an entity's files, with the columns of the merged layout."""

from pathlib import Path

from peers.bi.dataset import PROJECTED, DataSet


def entity(data: DataSet, folder: str, name: str, columns: list[str]) -> str:
    """The folder has {} in place of the entity's name."""
    links = PROJECTED.get(name, {}) if data.projected else {}
    links = {key: link for key, link in links.items() if key in columns}
    own = _scan(data.files(folder.format(name)), [c for c in columns if c not in links])
    dated = ["linkDate"] if "creationDate" in columns else []
    joins = []
    for key, link in links.items():
        ends = ["id", key] if link.startswith(f"{name}_") else [key, "id"]
        rows = _scan(data.files(folder.format(link)), dated + ends)
        joins.append(f"LEFT JOIN ({rows}) USING (id)")
    return " ".join([f"SELECT {', '.join(columns)} FROM ({own})", *joins])


def _scan(files: list[Path], columns: list[str]) -> str:
    types = {column: _type(column) for column in columns}
    if not files:
        return f"SELECT {', '.join(f'NULL::{t} AS {c}' for c, t in types.items())} LIMIT 0"
    names = ", ".join("'" + str(file).replace("'", "''") + "'" for file in files)
    return (
        f"FROM read_csv([{names}], columns = {types}, header = true, delim = '|', quote = '\"',"
        " escape = '\\', auto_detect = false, hive_partitioning = false)"
    )


def _type(column: str) -> str:
    if column.endswith("Date"):
        return "TIMESTAMP"
    if column == "id" or column.endswith("Id"):
        return "BIGINT"
    return "INT" if column in ("length", "classYear", "workFrom") else "TEXT"
