"""What a comparison found, and its JSON form."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from peers import CompareError

KITH, CYPHER, PLAIN, FLOOR = "kith", "cypher", "plain", "floor"
# The ways to run Kith, with their flags for `kith bench reads`.
KITHS = {KITH: [], CYPHER: ["--cypher"], PLAIN: ["--no-derived"]}
TITLES = {
    KITH: "Kith",
    CYPHER: "Kith in Cypher",
    PLAIN: "Kith in Cypher, keys only",
    "neug": "NeuG",
    "ladybug": "LadybugDB",
    FLOOR: "Floor",
}


@dataclass
class Measurement:
    """One engine's figures. `answers` holds a digest of each timed call's rows."""

    load_seconds: float
    mean_us: dict[str, float] = field(default_factory=dict)
    rows: dict[str, int] = field(default_factory=dict)
    answers: dict[str, list[str]] = field(default_factory=dict)
    unfinished: dict[str, str] = field(default_factory=dict)
    overhead_us: float = 0.0
    disk_bytes: int | None = None
    resident_bytes: int | None = None
    version: str = ""
    run: str = ""


@dataclass
class Results:
    """The engines' figures for one data set and one number of parameter rows."""

    data: str
    fingerprint: str
    csv_bytes: int
    rows: int
    engines: dict[str, Measurement] = field(default_factory=dict)

    @property
    def names(self) -> list[str]:
        return [name for name in TITLES if name in self.engines]

    @property
    def peers(self) -> list[str]:
        return [name for name in self.names if name not in (*KITHS, FLOOR)]

    @property
    def reference(self) -> str | None:
        """The run of Kith whose rows the others must match."""
        return next((name for name in KITHS if name in self.engines), None)

    @property
    def mixes_runs(self) -> bool:
        return len({engine.run for engine in self.engines.values()}) > 1

    def disagreement(self, name: str, read: str) -> str | None:
        """Says how an engine's rows differ from Kith's, if they do."""
        kith, other = self.engines.get(self.reference or KITH), self.engines[name]
        if kith is None or read not in other.rows:
            return None
        if read in other.answers:
            ours, theirs = kith.answers[read], other.answers[read]
            if len(ours) != len(theirs):
                return f"{len(theirs)} calls, but Kith made {len(ours)}"
            if wrong := [str(i + 1) for i, answer in enumerate(ours) if answer != theirs[i]]:
                return f"other rows than Kith's for parameter rows {', '.join(wrong)}"
        if other.rows[read] != kith.rows[read]:
            return f"{other.rows[read]} rows, but Kith returned {kith.rows[read]}"
        return None

    def time(self, name: str, read: str) -> float | None:
        """An engine's mean call in µs, if it finished with the same rows as Kith."""
        if name not in self.engines or self.disagreement(name, read):
            return None
        return self.engines[name].mean_us.get(read)

    def save(self, file: Path) -> None:
        file.write_text(json.dumps(asdict(self), indent=1) + "\n", encoding="utf-8")

    @staticmethod
    def load(file: Path) -> "Results":
        try:
            saved = json.loads(file.read_bytes())
            engines = {name: Measurement(**one) for name, one in saved.pop("engines").items()}
            return Results(**saved, engines=engines)
        except (ValueError, TypeError, KeyError, AttributeError) as error:
            raise CompareError(f"{file}: not a file that --json wrote ({error}).") from None
