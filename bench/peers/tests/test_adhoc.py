import json
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory

from peers import CompareError
from peers.adhoc import creation, report
from peers.adhoc.data import generate
from peers.adhoc.results import CREATED, GROWN, Column, Outcome, Results, same
from peers.adhoc.workload import SUPPLIED, read_queries
from peers.tests.test_table import row

QUERY = "scan/all"


def answer(ms, value=1):
    return Outcome(ms, [[[value]]])


def results(**outcomes):
    columns = {name: Column({QUERY: outcome}) for name, outcome in outcomes.items()}
    return Results(1, 1, 2, "today", [QUERY], columns)


class JudgementTest(unittest.TestCase):
    def test_the_ratio_is_to_the_faster_peer(self):
        found = results(kith=answer(2), neug=answer(30), ladybug=answer(10))
        self.assertEqual(found.speedups(), {QUERY: 5})
        self.assertTrue(found.passed())

    def test_an_outvoted_peer_has_no_time(self):
        found = results(kith=answer(2), neug=answer(30), ladybug=answer(10, "other"))
        self.assertEqual(row(report.render(found), QUERY), ["2.00", "30.0", "other rows", "15.0×"])
        self.assertTrue(found.passed())

    def test_kith_is_charged_the_limit_for_wrong_rows_or_a_failure(self):
        for kith in (answer(2, "other"), Outcome(error="timeout")):
            found = results(kith=kith, neug=answer(30), ladybug=answer(10))
            self.assertEqual(found.speedups(), {QUERY: 10 / 20_000})
            self.assertFalse(found.passed())

    def test_a_variant_cannot_confirm_kith(self):
        found = results(kith=answer(2), created=answer(2), neug=answer(30, "other"))
        self.assertFalse(found.passed())

    def test_a_variant_must_match_kith_unless_its_data_differs(self):
        found = results(kith=answer(2), created=answer(3, "other"), grown=answer(22, "other"))
        self.assertEqual(found.against_kith(CREATED), {})
        self.assertEqual(found.against_kith(GROWN), {QUERY: 11})
        self.assertIn("**Created disagrees on scan/all.**", report.render(found))
        self.assertFalse(found.passed())

    def test_only_the_rounding_of_sums_is_forgiven(self):
        self.assertTrue(same([[0.1 + 0.2, 7]], [[0.3, 7.0]]))
        for other in ([[0.31, 7]], [[7, 0.3]], [[None, 7]], [[0.3]], []):
            self.assertFalse(same([[0.3, 7]], other))


class FilesTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(TemporaryDirectory()))

    def test_saved_results_give_the_same_table_and_a_chart(self):
        found = results(kith=answer(2), neug=answer(30), ladybug=Outcome(error="timeout"))
        found.save(self.folder / "saved.json")
        saved = Results.load(self.folder / "saved.json")
        self.assertEqual(report.render(saved), report.render(found))
        report.draw(saved, self.folder / "chart.svg")
        self.assertIn("no result", (self.folder / "chart.svg").read_text())

    def test_a_file_of_queries_may_come_from_windows(self):
        file = self.folder / "mine.cypher"
        text = "// a/b\nRETURN ';', $word;\n\n// for neug\nRETURN 2;\n"
        file.write_text(text, encoding="utf-8-sig", newline="\r\n")
        (query,) = read_queries([file])
        self.assertEqual(
            [query.text("kith"), query.text("neug")], ["RETURN ';', $word", "RETURN 2"]
        )
        self.assertEqual(query.calls({"word": ["x", "y"]}), [{"word": "x"}, {"word": "y"}])
        self.assertRaisesRegex(CompareError, r"no values for \$word", query.calls, {})
        self.assertRaisesRegex(CompareError, "not taken", read_queries, [file, file])

    def test_the_generated_data_has_every_parameter_and_is_created_whole(self):
        generate(self.folder, 0.001, 1)
        values = json.loads((self.folder / "parameters.json").read_text())
        queries = read_queries(list(SUPPLIED.values()))
        self.assertEqual({len(query.calls(values)) for query in queries}, {1, 3})
        batches = list(creation.statements(self.folder))
        lines = sum(len(file.read_text().splitlines()) - 1 for file in self.folder.glob("*.csv"))
        self.assertEqual(sum(len(parameters["rows"]) for _, parameters in batches), lines)
        self.assertIn("joined: date(row.joined)", "".join(text for text, _ in batches))
