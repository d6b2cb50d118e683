import unittest
from decimal import Decimal

from peers.answers import digest


class AnswersTest(unittest.TestCase):
    def test_the_order_of_rows_counts(self):
        rows = [["a", 1], ["b", 1]]
        self.assertNotEqual(digest("IC4", rows), digest("IC4", rows[::-1]))

    def test_number_types_and_the_order_of_a_set_do_not_count(self):
        self.assertEqual(
            digest("IC12", [[1, "A", "B", ["x", "y"], 2]]),
            digest("IC12", [[1, "A", "B", ["y", "x"], Decimal(2)]]),
        )

    def test_only_paths_of_equal_weight_may_change_places(self):
        heavy, light, tied = [[1, 2, 9], 2.0], [[1, 3, 9], 0.5], [[1, 4, 9], 0.5]
        expected = digest("IC14", [heavy, light, tied])
        self.assertEqual(digest("IC14", [heavy, tied, light]), expected)
        self.assertNotEqual(digest("IC14", [light, heavy, tied]), expected)
