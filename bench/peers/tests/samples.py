from peers.results import Measurement, Results


def engine(mean_us, **fields):
    """An engine that made two calls of each query, and agrees with any other made here."""
    defaults = {
        "rows": dict.fromkeys(mean_us, 5),
        "answers": {read: ["same", "same"] for read in mean_us},
        "run": "Monday",
    }
    return Measurement(1.0, mean_us, **defaults | fields)


def results(**engines):
    return Results("sample", "fingerprint", 200_000_000, 2, engines)
