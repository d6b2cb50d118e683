"""Compares Kith with DuckDB on SNB Business Intelligence."""

VARIANTS = [
    f"{query}{letter}"
    for query in range(1, 21)
    for letter in (("a", "b") if query in (2, 8, 10, 14, 15, 16, 19, 20) else ("",))
]
