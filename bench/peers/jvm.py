"""Runs the Java programs: Kith and the floor."""

import json
import subprocess
from pathlib import Path

from peers import CompareError
from peers.answers import validation_digests
from peers.dataset import DataSet
from peers.results import Measurement

ROOT = Path(__file__).resolve().parents[2]


def kith(*arguments: object) -> None:
    _run(ROOT / "kith", *arguments)


def generate(folder: Path) -> None:
    kith("generate", folder, "--scale", "1")


def measure_kith(data: DataSet, rows: int, scratch: Path, *flags: str) -> Measurement:
    report, answers = scratch / "kith.json", scratch / "kith-answers.csv"
    outputs = ("--json", report, "--answers", answers)
    kith("bench", "reads", data.folder, "--rows", rows, *flags, *outputs)
    figures = json.loads(report.read_bytes())
    return Measurement(
        figures["load_seconds"],
        figures["mean_us"],
        figures["rows"],
        validation_digests(answers),
        disk_bytes=figures["disk_bytes"],
        resident_bytes=figures["resident_bytes"],
    )


def measure_floor(program: Path, data: DataSet, rows: int) -> Measurement:
    java = Path(_run(ROOT / "config" / "find-jdk").strip(), "bin", "java")
    output = _run(java, "-Xmx6g", program.resolve(), data.folder, rows)
    try:
        figures = json.loads(output)
        return Measurement(figures["load_seconds"], figures["mean_us"], figures["rows"])
    except (ValueError, TypeError, KeyError):
        raise CompareError(f"{program} printed no JSON with load_seconds, mean_us, rows.") from None


def _run(program: Path, *arguments: object) -> str:
    command = [str(program), *map(str, arguments)]
    done = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=False)
    if done.returncode != 0:
        raise CompareError(f"{program.name} failed with exit status {done.returncode}.")
    return done.stdout
