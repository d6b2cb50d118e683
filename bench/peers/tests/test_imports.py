import csv
import sys
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory

from peers import CompareError
from peers.imports import files, report, runs
from peers.imports.runs import Cost


class ImportsTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(TemporaryDirectory()))

    def rows(self, name):
        return list(csv.reader((self.folder / name).read_text().splitlines()))[1:]

    def test_edges_join_distinct_keys_and_are_the_same_every_time(self):
        files.write(self.folder, 2000)
        edges = self.rows(files.EDGES)
        keys = {row[0] for row in self.rows(files.NODES)}
        self.assertEqual((len(keys), len(edges)), (200, 2000))
        self.assertLessEqual({end for row in edges for end in row[:2]}, keys)
        files.write(self.folder, 2000)
        self.assertEqual(self.rows(files.EDGES), edges)

    def test_a_wrong_count_is_an_error(self):
        nodes = files.write(self.folder, 100)
        with self.assertRaisesRegex(CompareError, r"stored \[10, 100\]"):
            runs.measure("ladybug", self.folder, nodes, 101)

    def test_a_failed_process_is_not_timed(self):
        with self.assertRaisesRegex(CompareError, "status 1:\nno room"):
            runs.run([sys.executable, "-c", "raise SystemExit('no room')"], self.folder)

    def test_the_table_compares_engines_and_sizes(self):
        table = report.render(
            {
                10: {"kith": Cost(1, 2e6), "ladybug": Cost(4, 1e6)},
                100: {"kith": Cost(8, 6e6), "ladybug": Cost(16, 5e6)},
            }
        )
        rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines()]
        self.assertIn(["Time, 100 edges, s", "8.00", "16.0", "0.50×"], rows)
        self.assertIn(["Peak resident, 100 ÷ 10", "3.00×", "5.00×", ""], rows)
