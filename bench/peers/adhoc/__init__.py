"""Compares ad-hoc Cypher on a plainly loaded graph. No engine gets a hint, or an index but keys."""

from typing import Any

Parameters = dict[str, Any]


class EngineError(Exception):
    """An engine refused a statement, crashed or passed a limit. The first word says which."""
