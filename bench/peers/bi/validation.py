"""Checks DuckDB's statements against a data set's expected answers."""

from pathlib import Path

from peers import CompareError
from peers.bi import answers
from peers.bi.dataset import DataSet
from peers.bi.duck import Duck


def validate(duck: Duck, data: DataSet) -> bool:
    """Prints each state's mismatches, and tells whether there were none."""
    states = {state.name: state for state in data.folder.glob("expected/*") if state.is_dir()}
    days = {f"after-{day}": day for day in data.days()}
    if not states or states.keys() - {"initial", *days}:
        raise CompareError(
            f"{data.folder / 'expected'}: this must hold folders named initial or after-DAY, where"
            " DAY is a batch's."
        )
    duck.load()
    mismatches = 0
    for name in ["initial", *days]:
        if states and name in days:
            duck.apply(days[name])
        if name in states:
            mismatches += _check(duck, states.pop(name))
    return mismatches == 0


def _check(duck: Duck, state: Path) -> int:
    expected = list(answers.read(state / "results.csv"))
    problems = []
    for answer in expected:
        try:
            if not answers.same(duck.read(answer.variant, answer.call)[0], answer.rows):
                problems.append(f"BI {answer.variant} {answer.call}: different rows")
        except TimeoutError as error:
            problems.append(f"BI {answer.variant} {answer.call}: {error}")
    counts = duck.counts()
    lines = (state / "counts.csv").read_text(encoding="utf-8").split()[1:]
    for entity, _, count in (line.partition("|") for line in lines):
        if str(counts.get(entity)) != count:
            problems.append(f"{entity}: {counts.get(entity)} rows, not {count}")
    summary = f"{len(expected)} answers, {len(lines)} counts, {len(problems)} mismatches"
    print(f"{state.name}: {summary}", *problems, sep="\n  ", flush=True)
    return len(problems)
