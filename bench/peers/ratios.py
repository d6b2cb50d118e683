"""The ratios between Kith and the others, query by query."""

from peers import READS
from peers.results import FLOOR, KITH, Results

# What the floor is allowed for a snapshot and a call, neither of which it has.
FLOOR_ALLOWANCE_US = 1.0
# Noise can put a very fast query below the overhead, and a ratio needs a positive time.
LEAST_NET_US = 1.0


def times(results: Results, name: str) -> dict[str, float]:
    """An engine's times for the reads that it finished with the right rows."""
    return {read: us for read in READS if (us := results.time(name, read)) is not None}


def net_times(results: Results, name: str) -> dict[str, float]:
    """An engine's times, less what a statement that does nothing costs there."""
    overhead = results.engines[name].overhead_us
    gross = times(results, name)
    return {r: max(us - overhead, LEAST_NET_US) for r, us in gross.items()} if overhead else gross


def speedups(results: Results, name: str = KITH) -> dict[str, float]:
    """How many times faster Kith, or its Cypher, is than whichever peer is faster on each read."""
    peers = [net_times(results, peer) for peer in results.peers]
    return {
        read: min(rivals) / us
        for read, us in times(results, name).items()
        if (rivals := [peer[read] for peer in peers if read in peer])
    }


def floor_gaps(results: Results) -> dict[str, float]:
    """How many times slower Kith is than the floor with its allowance."""
    floor = times(results, FLOOR)
    return {
        read: us / (floor[read] + FLOOR_ALLOWANCE_US)
        for read, us in times(results, KITH).items()
        if read in floor
    }
