import random
import unittest
from datetime import datetime
from itertools import combinations, product
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from peers import CompareError
from peers.bi import answers, report, scans
from peers.bi.dataset import DataSet
from peers.bi.duck import script
from peers.bi.runs import Run


class BiTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(TemporaryDirectory()))
        self.db = self.enterContext(duckdb.connect(config={"threads": 1}))

    def write(self, name, text):
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        return file

    def test_the_search_finds_every_cheapest_pair(self):
        people, sources, targets = range(10), (0, 1), (8, 9)
        search = f"""WITH RECURSIVE seed(forward, person) AS (
            VALUES (true, 0), (true, 1), (false, 8), (false, 9)
        ), {script("closest")} FROM closest ORDER BY ALL"""
        for seed in range(20):
            rng = random.Random(seed)
            cost = {}
            for a, b in rng.sample(list(combinations(people, 2)), 3 + seed):
                cost[a, b] = cost[b, a] = rng.choice((1, 1, 2, 9))
            edges = ", ".join(str((*pair, weight)) for pair, weight in cost.items())
            self.db.execute(f"CREATE OR REPLACE TABLE edge AS FROM (VALUES {edges}) e(a,b,weight)")
            for via, a, b in product(people, repeat=3):
                cost[a, b] = min(cost.get((a, b), inf), _through(cost, a, via, b))
            pairs = [(*pair, cost[pair]) for pair in product(sources, targets)]
            least = min(total for *_, total in pairs)
            with self.subTest(seed=seed):
                cheapest = [pair for pair in pairs if pair[2] == least < inf]
                self.assertEqual(self.db.execute(search).fetchall(), cheapest)

    def test_projected_keys_become_columns_whichever_way_the_edge_points(self):
        folder, day = "initial_snapshot/dynamic/{}", "2011-10-22T13:21:09.382+00:00"
        for name, row in (
            ("Person", "7"),
            ("Post", "1"),
            ("Post_hasCreator_Person", "1|7"),
            ("Forum_containerOf_Post", "5|1"),
        ):
            header = "|".join("abc"[: row.count("|") + 2])
            self.write(f"{folder.format(name)}/part-0.csv", f"{header}\n{day}|{row}\n")
        columns = ["creationDate", "id", "CreatorPersonId", "ContainerForumId"]
        rows = self.db.execute(scans.entity(DataSet(self.folder), folder, "Post", columns))
        self.assertEqual(rows.fetchall(), [(datetime(2011, 10, 22, 13, 21, 9, 382000), 1, 7, 5)])

    def test_rows_match_in_order_with_fractions_to_a_millionth(self):
        self.assertTrue(answers.same([(1, 0.3333333)], [[1, 1 / 3]]))
        self.assertFalse(answers.same([(1, 0.3333)], [[1, 1 / 3]]))
        self.assertFalse(answers.same([(1,), (2,)], [[2], [1]]))
        self.assertFalse(answers.same([(1,)], [[1], [2]]))

    def test_a_bad_answer_is_reported_with_its_line(self):
        file = self.write("results.csv", '5|5|{"tag": "a|b"}|[{"n": 1}]\nnonsense\n')
        lines = answers.read(file)
        self.assertEqual(next(lines), answers.Answer("5", {"tag": "a|b"}, [[1]]))
        self.assertRaisesRegex(CompareError, "results.csv:2", next, lines)

    def test_a_folder_without_a_snapshot_is_refused(self):
        self.assertRaisesRegex(CompareError, "kith generate", DataSet, self.folder)

    def test_wrong_and_unfinished_reads_stay_out_of_the_mean(self):
        ours = {"1": 1000.0, "2a": 4000.0, "3": 1.0, "4": 1.0}
        kith = Run(1, [0.1], 10**6, ours, {v: 2 * us for v, us in ours.items()})
        theirs = {"1": 4000.0, "2a": 100000.0, "3": 9e9}
        duck = Run(1, [0.5], 10**6, theirs, unfinished={"4": "over 60 s"}, different=["3"])
        table = " ".join(report.render(kith, duck).split())
        self.assertIn("| Geometric mean of 2, µs | 2,000 | 20,000 | 10.0× | 2.00× |", table)
        self.assertIn("| Batch 1, ms | 100 | 500 | 5.00× |", table)
        self.assertIn("different rows", table)
        self.assertIn("over 60 s", table)


def _through(cost, a, via, b):
    return cost.get((a, via), inf) + cost.get((via, b), inf)
