import unittest

from peers.ratios import floor_gaps, speedups
from peers.tests.samples import engine, results


class RatiosTest(unittest.TestCase):
    def test_the_faster_peer_is_chosen_for_each_query_after_its_overhead(self):
        found = results(
            kith=engine({"IC1": 2, "IC2": 4}),
            neug=engine({"IC1": 220, "IC2": 420}, overhead_us=20),
            ladybug=engine({"IC1": 300, "IC2": 900}, overhead_us=200),
        )
        self.assertEqual(speedups(found), {"IC1": 50, "IC2": 100})

    def test_a_peer_does_not_count_where_it_is_unfinished_or_wrong(self):
        found = results(
            kith=engine({"IC1": 2, "IC2": 2, "IC3": 2}),
            neug=engine({"IC1": 10}, answers={"IC1": ["same", "other"]}),
            ladybug=engine({"IC1": 100, "IC2": 200}),
        )
        self.assertEqual(speedups(found), {"IC1": 50, "IC2": 100})

    def test_kiths_cypher_is_no_peer_and_has_ratios_only_where_its_rows_are_right(self):
        found = results(
            kith=engine({"IC1": 2, "IC2": 2}),
            cypher=engine({"IC1": 10, "IC2": 10}, rows={"IC1": 5, "IC2": 4}),
            neug=engine({"IC1": 100, "IC2": 100}),
        )
        self.assertEqual(speedups(found), {"IC1": 50, "IC2": 50})
        self.assertEqual(speedups(found, "cypher"), {"IC1": 10})

    def test_a_time_below_the_overhead_counts_as_one_microsecond(self):
        found = results(kith=engine({"IC1": 2}), neug=engine({"IC1": 19}, overhead_us=20))
        self.assertEqual(speedups(found), {"IC1": 0.5})

    def test_the_floor_is_allowed_one_microsecond_more(self):
        found = results(kith=engine({"IC1": 3}), floor=engine({"IC1": 0.5}))
        self.assertEqual(floor_gaps(found), {"IC1": 2})
