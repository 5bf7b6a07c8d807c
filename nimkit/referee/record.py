"""A check's result as data. It travels in the metadata of the check's output, for marking."""

from collections.abc import Sequence
from typing import Any, NamedTuple

KEY = "nimkit"
PASSING = ("right", "unsure")


class Record(NamedTuple):
    verdict: str  # "right", "wrong", "not attempted", or "unsure" if a person must read it
    share: float  # of the marks
    counterexample: str = ""  # one line, which students with the same mistake share
    failed_rules: Sequence[str] = ()  # the homework's
    unsure_rules: Sequence[str] = ()


def with_record(record: Record) -> tuple[dict[str, Any], dict[str, Any]]:
    """What `_repr_mimebundle_` gives, to add a record to an object's text and HTML."""
    return {}, {KEY: record._asdict()}
