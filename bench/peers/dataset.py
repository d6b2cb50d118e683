"""Finds a data set, and stages the plain files that every engine reads."""

import gzip
import hashlib
import re
import shutil
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from io import BufferedIOBase
from pathlib import Path
from typing import BinaryIO

import zstandard

from peers import READS, CompareError

LONGEST_ZSTD_WINDOW = 1 << 31
PERSON_HEADER = (
    "id|firstName|lastName|gender|birthday|creationDate|locationIP|browserUsed|place|language|email"
)


@dataclass(frozen=True)
class DataSet:
    """A staged data set: uncompressed, with the folder names that the generator writes."""

    folder: Path

    def parts(self, table: str) -> list[Path]:
        parts = sorted(self.folder.glob(f"social_network/*/{table}_[0-9]*_[0-9]*.csv"))
        if not parts:
            raise CompareError(f"the data has no {table}_<i>_<j>.csv under static or dynamic.")
        return parts

    def parameter_file(self, read: str) -> Path:
        return self.folder / "substitution_parameters" / f"interactive_{read[2:]}_param.txt"

    def csv_bytes(self) -> int:
        return sum(part.stat().st_size for part in self.folder.glob("social_network/*/*.csv"))

    def fingerprint(self) -> str:
        """Tells data sets apart without reading their graphs."""
        parameters = b"".join(self.parameter_file(read).read_bytes() for read in READS)
        return f"{self.csv_bytes()}-{hashlib.sha256(parameters).hexdigest()[:12]}"


def stage(source: Path, folder: Path) -> DataSet:
    """Links plain files into `folder` and expands compressed ones."""
    graph = _only(source, "social_network*")
    parameters = _only(source, "substitution_parameters*")
    _check_layout(graph)
    for part in ("static", "dynamic"):
        _stage_files(graph / part, folder / "social_network" / part)
    _stage_files(parameters, folder / "substitution_parameters")
    return DataSet(folder)


def numbered_rows(file: Path) -> Iterator[tuple[int, list[str]]]:
    """Splits each line that is not empty. SNB's files have no quoting."""
    try:
        with file.open(encoding="utf-8-sig") as lines:
            for number, line in enumerate(lines, 1):
                if line != "\n":
                    yield number, line.removesuffix("\n").split("|")
    except UnicodeDecodeError:
        raise CompareError(f"{file.name}: not UTF-8 text. Save it as UTF-8.") from None


def _only(source: Path, pattern: str) -> Path:
    found = [path for path in source.glob(pattern) if path.is_dir()]
    if len(found) != 1:
        raise CompareError(
            f"{source}: expected one {pattern} folder here, but found {len(found)}. Give the"
            " folder that holds one graph and its substitution parameters."
        )
    return found[0]


def _check_layout(graph: Path) -> None:
    persons = next(graph.glob("dynamic/person_[0-9]*_[0-9]*.csv*"), None)
    if persons is None:
        raise CompareError(f"{graph}: no dynamic/person_<i>_<j>.csv. Unpack the data set again.")
    try:
        with _open(persons) as stream:
            header, _, rows = stream.read(1 << 12).decode("utf-8-sig", "replace").partition("\n")
    except _DAMAGE as error:
        raise CompareError(f"{persons}: {error}") from None
    header = header.removesuffix("\r")
    serializer = "Composite" * ("|email" in header) + "MergeForeign" * ("|place" in header)
    dates = "String" if re.search(r"\|\d{4}-\d\d-\d\d\|", rows) else "Long"
    if header != PERSON_HEADER or dates != "Long":
        raise CompareError(
            f"{persons}: the layout looks like Csv{serializer or 'Basic'}-{dates}DateFormatter, but"
            " the peers load only CsvCompositeMergeForeign-LongDateFormatter, whose persons have"
            f" the header {PERSON_HEADER}. Download that form, or leave DATA out to generate it."
        )


_DAMAGE = (zstandard.ZstdError, gzip.BadGzipFile, zlib.error, EOFError)


def _open(file: Path) -> BinaryIO | BufferedIOBase:
    if file.suffix == ".zst":
        decompressor = zstandard.ZstdDecompressor(max_window_size=LONGEST_ZSTD_WINDOW)
        return decompressor.stream_reader(file.open("rb"), read_across_frames=True)
    return gzip.open(file) if file.suffix == ".gz" else file.open("rb")


def _stage_files(source: Path, folder: Path) -> None:
    folder.mkdir(parents=True)
    for file in sorted(source.iterdir()):  # a plain file sorts before its compressed copies
        if file.suffix not in (".zst", ".gz"):
            (folder / file.name).symlink_to(file.resolve())
        elif not (folder / file.stem).exists():
            try:
                with _open(file) as packed, (folder / file.stem).open("xb") as plain:
                    shutil.copyfileobj(packed, plain)
            except _DAMAGE as error:
                raise CompareError(f"{file}: {error}") from None
