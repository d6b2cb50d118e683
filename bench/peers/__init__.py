"""Compares Kith with other embedded graph databases on SNB Interactive's complex reads."""

READS = [f"IC{number}" for number in range(1, 15)]


class CompareError(Exception):
    """A failure whose message tells the user all that they need."""
