"""What the client checks share: arguments, a toy embedding, and a runner of steps."""

import asyncio
import inspect
import os
import re
import sys
import traceback

os.environ.update(
    GRAPHITI_TELEMETRY_ENABLED="false",
    LANGSMITH_TRACING="false",
    LANGCHAIN_TRACING_V2="false",
    FASTMCP_CHECK_FOR_UPDATES="off",
    DO_NOT_TRACK="1",
)

if len(sys.argv) != 4:
    sys.exit(f"Usage: {sys.argv[0]} BOLT_URL USER PASSWORD (the database must be empty)")
URL, USER, PASSWORD = sys.argv[1:]

CATS = "Cats purr and chase mice"
TRAINS = "Trains run on rails to Bergen"
BREAD = "Bread needs flour and an oven"
TEXTS = [CATS, TRAINS, BREAD]
TOPICS = [{"cats", "kitten"}, {"trains", "locomotive"}, {"bread", "baguette"}]
DIMENSIONS = len(TOPICS) + 1


def embed(text):
    """An axis for each topic. Only a vector finds CATS by "kitten", and only text by "mice"."""
    words = set(re.findall(r"\w+", text.lower()))
    return [1.0 if words & topic else 0.0 for topic in TOPICS] + [0.25]


def same(actual, expected):
    assert actual == expected, f"expected {expected!r}, got {actual!r}"


def raises(error, action):
    try:
        action()
    except error as e:
        return e
    raise AssertionError(f"expected {error.__name__}")


def run(*steps):
    """Runs the steps in order, going on after a failure, and exits with 0 if all passed."""
    loop, failed = asyncio.new_event_loop(), 0
    for step in steps:
        try:
            result = step()
            if inspect.iscoroutine(result):
                loop.run_until_complete(result)
            print("ok  ", step.__name__, flush=True)
        except Exception as e:
            failed += 1
            print(
                "FAIL", step.__name__, f"{type(e).__name__}:", " ".join(str(e).split()), flush=True
            )
            traceback.print_exc()
    print(f"{len(steps) - failed} passed, {failed} failed")
    sys.exit(1 if failed else 0)
