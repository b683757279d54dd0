"""The answers, whose attributes are the keys of the command's JSON."""

from __future__ import annotations

import copy
import json
import math
import struct
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _worker

if TYPE_CHECKING:
    from fractions import Fraction

Axes = tuple[Any, Any] | None  # the index and the columns of a DataFrame
_SIDES = ("row", "column")


def _index(labels: Sequence[str], *axes: Any) -> Any:
    """Return the labels as the first of a DataFrame's axes that has them all, or else as text."""
    import pandas

    for axis in axes:
        names = [str(label).strip() for label in axis]
        if len(names) == len(labels) and all(name in (label.strip(), "") for name, label in zip(names, labels, strict=True)):
            return axis
        places = {name: place for place, name in enumerate(names)}
        if all(label in places for label in labels):
            return axis[[places[label] for label in labels]]
    return pandas.Index(labels)


def _labelled(values: Any, index: Any) -> Any:
    import pandas

    return pandas.DataFrame(values, index, ["least", "most"]) if np.ndim(values) == 2 else pandas.Series(values, index)


class Answer:
    """Prints as the command does, and as tables in a notebook. Each key of its JSON is an attribute."""

    def __init__(self, reply: dict[str, Any], axes: Axes) -> None:
        self._reply, self._axes = reply, axes

    @property
    def notes(self) -> list[str]:
        """What was passed over, filled in or assumed. Each was also a warning."""
        return list(self._reply.get("notes", ()))

    @property
    def shortfall(self) -> str | None:
        """How the answer falls short of what was asked, where the command would exit with 3."""
        return self._reply.get("shortfall")

    def to_dict(self) -> dict[str, Any]:
        """Return what `--format json` prints."""
        return copy.deepcopy(self._json)

    @property
    def _json(self) -> dict[str, Any]:
        answer: dict[str, Any] = self._reply["answer"]
        return answer

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._json:
            raise AttributeError(f"this {type(self).__name__} has no {name!r}")
        return self._json[name]

    def __repr__(self) -> str:
        return self._printed("text").rstrip()

    def _repr_markdown_(self) -> str:
        return self._printed("markdown")

    def _printed(self, form: str) -> str:
        return str(self._reply[form])


class _Profile(Answer):
    value: float
    """The payoff when the two strategies meet."""
    lower: float
    """The value of the game is at least this."""
    upper: float
    """The value of the game is at most this."""
    gap: float
    row: Any
    """An array, a Series for a DataFrame, or in a tree a list of information sets."""
    column: Any

    def __init__(self, reply: dict[str, Any], axes: Axes) -> None:
        super().__init__(reply, axes)
        answer = self._json
        for key, absent in (("value", math.nan), ("lower", -math.inf), ("upper", math.inf), ("gap", math.inf)):
            setattr(self, key, absent if answer[key] is None else float(answer[key]))
        self.row, self.column = (
            self._each(side, answer[side]["strategy"]) if "strategy" in answer[side] else answer[side].get("infosets") for side in _SIDES
        )

    def _each(self, side: str, values: list[Any]) -> Any:
        """Return a number for each of a player's strategies."""
        array = np.array(values, bool if isinstance(values[0], bool) else float)
        if not self._axes:
            return array
        return _labelled(array, _index(self._json[side]["labels"], self._axes[_SIDES.index(side)]))

    def __getattr__(self, name: str) -> Any:
        """A key of one player, such as "ranges", is `row_ranges` or `column_ranges`."""
        side, _, key = name.partition("_")
        if side not in _SIDES or key not in self._json[side]:
            return super().__getattr__(name)
        value = self._json[side][key]
        return self._each(side, value) if isinstance(value, list) and value and not isinstance(value[0], (str, dict)) else value


class Exact(NamedTuple):
    """An equilibrium in fractions."""

    value: Fraction
    row: list[Fraction]
    column: list[Fraction]


class Solution(_Profile):
    """An equilibrium with proven bounds. They hold whatever the status."""

    status: str
    """Either "solved", or why the solve stopped short."""
    rounds: int
    policy: Any
    """Of a game of OpenSpiel: both strategies, as a policy."""

    @property
    def exact(self) -> Exact | None:
        """The fractions, given `exact=True`."""
        from fractions import Fraction

        if not (found := self._json.get("exact")):
            return None
        return Exact(Fraction(found["value"]), [*map(Fraction, found["row"])], [*map(Fraction, found["column"])])


_RECORD = struct.Struct("=5d")
_STRATEGIES_AT = 11  # as in cmd/internal/worker/record.go


class _Recorded(Solution):
    """The solution of a matrix message. The rest of its reply is only made if it is asked for."""

    def __init__(self, record: bytearray, ending: bytes, shape: tuple[int, ...], facts: dict[str, Any], axes: Axes = None) -> None:
        self.value, self.lower, self.upper, self.gap, rounds = _RECORD.unpack_from(record)
        self.rounds, self.status = int(rounds), ending.partition(b"\n")[0].decode()
        m, n = shape
        numbers = np.frombuffer(record, float, m + n, 8 * _STRATEGIES_AT).copy()
        self.row, self.column = numbers[:m], numbers[m:]
        self._axes, self._record = axes, (record, ending, shape, facts)
        if axes:
            self.row, self.column = _labelled(self.row, axes[0]), _labelled(self.column, axes[1])

    @cached_property
    def _reply(self) -> dict[str, Any]:  # type: ignore[override]
        record, ending, shape, facts = self._record
        description = {"ending": ending.decode(), "shape": shape, "minimize": bool(facts.get("minimize"))}
        description |= {side: facts.get(side) for side in _SIDES}
        reply: dict[str, Any] = json.loads(_worker.ask(_worker.DESCRIBE, json.dumps(description).encode(), bytes(record))[1])
        return reply

    @property
    def shortfall(self) -> str | None:
        return None if self.status == "solved" else f"not solved ({self.status}): the best answer has a gap of {self.gap:.2g}"


class Stack(Answer):
    """The solutions of a stack of games. Each field has an entry for each game."""

    status: NDArray[np.str_]
    value: NDArray[np.float64]
    lower: NDArray[np.float64]
    upper: NDArray[np.float64]
    gap: NDArray[np.float64]
    rounds: NDArray[np.int64]
    row: NDArray[np.float64]
    column: NDArray[np.float64]

    def __init__(self, reply: dict[str, Any], numbers: bytearray) -> None:
        super().__init__(reply, None)
        m, n = self._json["rows"], self._json["columns"]
        table = self._table = np.frombuffer(numbers).reshape(-1, 6 + m + n)  # as in cmd/internal/worker/stack.go
        self.status, self.rounds = np.array(self._json["statuses"])[table[:, 0].astype(int)], table[:, 5].astype(np.int64)
        self.value, self.lower, self.upper, self.gap = table[:, 1:5].T.copy()
        self.row, self.column = table[:, 6 : 6 + m].copy(), table[:, 6 + m :].copy()

    def _printed(self, form: str) -> str:
        _, text = _worker.ask(_worker.DESCRIBE_STACK, json.dumps(self._json).encode(), [_worker.Elements(self._table, self._table.dtype)])
        return str(json.loads(text)[form])

    def __len__(self) -> int:
        return len(self.value)

    def to_dict(self) -> dict[str, Any]:
        """Return each field as a list."""
        return {key: getattr(self, key).tolist() for key in ("status", "value", "lower", "upper", "gap", "rounds", "row", "column")}


class Verification(_Profile):
    """What given strategies guarantee: see `row_guarantee`, `row_exploitability` and `column_best_reply`, and the other way round."""


class Ranking(Answer):
    """Agents from the best down."""

    status: str
    gap: float

    def _table(self, key: str) -> Any:
        lines = self._json.get(key)
        if not self._axes or lines is None:
            return lines
        import pandas

        table = pandas.DataFrame(lines)
        table.index = _index(table.pop("name").tolist(), *self._axes)
        for name, absent in (("provisional", False), ("estimated", 0)):  # which JSON leaves out
            if name in table:
                table[name] = [line.get(name, absent) for line in lines]
        return table

    def _by_name(self, key: str) -> Any:
        return self.agents[key].astype(float) if self._axes else {agent["name"]: float(agent[key]) for agent in self.agents}

    @property
    def agents(self) -> Any:
        """A DataFrame for a DataFrame, and otherwise a list of dicts."""
        return self._table("agents")

    @property
    def tasks(self) -> Any:
        """The same for the tasks, if there are any."""
        return self._table("tasks")

    @property
    def ratings(self) -> Any:
        """A Series for a DataFrame, and otherwise a dict by name."""
        return self._by_name("rating")

    @property
    def weights(self) -> Any:
        """A Series for a DataFrame, and otherwise a dict by name."""
        return self._by_name("weight")


class Comparison(Answer):
    """Several methods' runs on one game."""

    runs: list[dict[str, Any]]
    summary: str

    def to_frame(self) -> Any:
        """Return a DataFrame with a line for each checkpoint of each run."""
        import pandas

        return pandas.DataFrame([{"name": run["name"], **checkpoint} for run in self.runs for checkpoint in run["checkpoints"]])
