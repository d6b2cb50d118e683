import unittest
from pathlib import Path
from tempfile import TemporaryDirectory

from peers.results import Results
from peers.table import figure, render
from peers.tests.samples import engine, results


def row(table, label):
    line = next(line for line in table.splitlines() if line.startswith(f"| {label}"))
    return [cell.strip() for cell in line.split("|")[2:-1]]


class TableTest(unittest.TestCase):
    def test_a_mean_over_fewer_than_all_queries_says_so(self):
        table = render(results(kith=engine({"IC1": 1, "IC2": 4}), neug=engine({"IC1": 1200})))
        self.assertEqual(row(table, "IC1,"), ["1.00", "1,200", "1,200×"])
        self.assertEqual(row(table, "**Geometric")[0], "**2.00** (2 of 14)")
        self.assertIn("1.5× that is 300 MB", table)

    def test_unfinished_and_wrong_queries_have_reasons_and_no_times(self):
        neug = engine({"IC1": 9}, answers={"IC1": ["same", "x"]}, unfinished={"IC2": "<full>"})
        table = render(results(kith=engine({"IC1": 1, "IC2": 1}), neug=neug))
        self.assertEqual(row(table, "IC1,"), ["1.00", "wrong rows"])
        self.assertEqual(row(table, "IC2,"), ["1.00", "unfinished"])
        self.assertIn("disagrees on IC1**: other rows than Kith's for parameter rows 2.", table)
        self.assertIn(r"NeuG did not finish IC2: \<full\>.", table)

    def test_the_floor_is_checked_by_its_row_counts(self):
        floor = engine({"IC1": 1}, answers={}, rows={"IC1": 4})
        table = render(results(kith=engine({"IC1": 1}), floor=floor))
        self.assertIn("4 rows, but Kith returned 5", table)

    def test_rows_are_called_unchecked_without_kith(self):
        self.assertIn("unchecked", render(results(neug=engine({"IC1": 1}))))

    def test_cypher_with_keys_only_is_checked_against_a_peer_without_java(self):
        neug = engine({"IC1": 16, "IC2": 1}, answers={"IC1": ["same"] * 2, "IC2": ["same", "x"]})
        table = render(results(plain=engine({"IC1": 2, "IC2": 1}), neug=neug))
        self.assertEqual(row(table, "IC1,"), ["2.00", "16.0", "8.00×"])
        self.assertIn("NeuG disagrees on IC2", table)

    def test_only_a_table_of_several_runs_says_that_it_mixes_them(self):
        for run, mixed in (("Monday", False), ("Tuesday", True)):
            table = render(results(kith=engine({"IC1": 1}), neug=engine({"IC1": 2}, run=run)))
            self.assertEqual("mixes runs" in table, mixed)

    def test_saved_results_come_back_the_same(self):
        found = results(kith=engine({"IC1": 1}), neug=engine({}, unfinished={"IC1": "full"}))
        with TemporaryDirectory() as folder:
            found.save(Path(folder, "results.json"))
            self.assertEqual(Results.load(Path(folder, "results.json")), found)

    def test_figures_keep_three_digits(self):
        figures = list(map(figure, (1.234, 9.999, 99.96, 12345.6)))
        self.assertEqual(figures, ["1.23", "10.0", "100", "12,346"])
