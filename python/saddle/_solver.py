"""A game that grows or changes between solves."""

from __future__ import annotations

import itertools
from collections.abc import Hashable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _calls, _worker
from ._answers import Axes, Solution, _index, _Recorded
from ._calls import ADD_COLUMN, ADD_ROW, FORGET, LOAD, SET, USE, step
from ._games import FLOAT, MAX_PAYOFF, is_a, needs_fractions, to_json

_ids = itertools.count(1)


def _usable(payoffs: Any) -> NDArray[np.float64]:
    a = np.asarray(payoffs)
    if a.dtype.kind == "c" or np.count_nonzero(np.abs(a := a.astype(FLOAT, copy=False)) <= MAX_PAYOFF) < a.size:
        raise ValueError(f"a payoff must be a real number within ±{MAX_PAYOFF:g}")
    return a


def _in_full(payoffs: Any) -> NDArray[np.object_]:
    """Return payoffs as solve takes them in full: the floats of an array as they are, and any other number as it prints."""
    from fractions import Fraction

    floats = _usable(payoffs).astype(object)
    if isinstance(payoffs, np.ndarray) and payoffs.dtype.kind in "fb":
        return floats
    cells = np.asarray(payoffs, object)
    return np.array([Fraction(str(int(cell) if isinstance(cell, (bool, np.bool_)) else cell)) for cell in cells.flat]).reshape(cells.shape)


class _Copy(np.ndarray[Any, np.dtype[np.float64]]):
    """Payoffs that refuse an edit, which the game would never see. `s[i] += 1` makes a new array, and assigns that."""

    __iadd__, __isub__, __imul__, __itruediv__ = np.ndarray.__add__, np.ndarray.__sub__, np.ndarray.__mul__, np.ndarray.__truediv__  # type: ignore[assignment]

    def __setitem__(self, place: Any, value: Any) -> None:
        if not self.flags.writeable:
            raise ValueError("these payoffs are a read-only copy: to change the game write s[i, j] = x, not s[i][j] = x")
        super().__setitem__(place, value)

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return np.asarray(array) if array.ndim else array[()]

    def __repr__(self) -> str:
        return repr(np.asarray(self))

    def copy(self, order: Any = "C") -> Any:
        return np.asarray(self).copy(order)


class Solver:
    """A matrix game that keeps its last answer and its basis, so that a solve after a small change is quick.

    It takes a matrix game and the options as `solve` does, and copies the payoffs. It serves one thread at a time.
    """

    _process: _worker.Process | None = None  # the one that has the game, but for the steps

    def __init__(self, game: Any, **options: Any) -> None:
        options = _calls.given(options)
        self._labels: list[list[str] | None] = [None, None]
        self._axes: Axes = None
        self._room: NDArray[Any]  # the payoffs and room to grow: floats, or objects if the options need fractions
        if (a := _calls.plain_matrix(game, options)) is not None:
            self._room = np.array(_usable(a), order="C")
        else:
            options = self._read(game, options)
        self._m, self._n = self._room.shape
        self._options = options
        self._text = to_json(options) if _calls.PLAIN_OPTIONS.issuperset(options) else None  # for a matrix message
        self._id = next(_ids)
        self._steps: list[bytes] | None = None  # since the last solve; None if the whole game is to be sent
        self._worker: _worker.Worker | None = None

    def _read(self, game: Any, options: dict[str, Any]) -> dict[str, Any]:
        """Have the worker read the game, and return the options that are left for each solve."""
        from fractions import Fraction

        sent, reply, numbers = _calls.call("solve", game, {key: options[key] for key in options.keys() - {"row", "column"}}, _worker.READ)
        read = reply["answer"]  # as in cmd/internal/worker/payoffs.go
        payoffs = np.array([*map(Fraction, read["fractions"])]) if read["fractions"] else np.frombuffer(numbers)
        self._room = payoffs.reshape(read["shape"]).astype(object if needs_fractions(options) else FLOAT, copy=False)
        self._labels = [read["row"], read["column"]]
        if sent.axes:
            self._axes = _index(read["row"], sent.axes[0]), _index(read["column"], sent.axes[1])
        return {key: value for key, value in options.items() if key not in read["spent"]} | {"minimize": read["minimize"]}

    def _cells(self, payoffs: Any) -> NDArray[Any]:
        return _in_full(payoffs) if self._room.dtype == object else _usable(payoffs)

    @property
    def shape(self) -> tuple[int, int]:
        return self._m, self._n

    @property
    def payoffs(self) -> NDArray[np.float64]:
        """A read-only copy of the game as it is now."""
        payoffs: NDArray[np.float64] = self[:]
        return payoffs

    def add_row(self, payoffs: ArrayLike, label: Hashable = None) -> None:
        """Give the row player another strategy, with a payoff against each column. A Series goes by its labels."""
        line = self._new_line(0, payoffs, label)
        self._room[self._m, : self._n] = line
        self._m += 1
        if self._steps is not None:
            self._steps.append(step(ADD_ROW, self._n, 0, 0) + line.tobytes())

    def add_column(self, payoffs: ArrayLike, label: Hashable = None) -> None:
        """Give the column player another strategy, with the payoff of each row against it."""
        line = self._new_line(1, payoffs, label)
        self._room[: self._m, self._n] = line
        self._n += 1
        if self._steps is not None:
            self._steps.append(step(ADD_COLUMN, self._m, 0, 0) + line.tobytes())

    def _new_line(self, side: int, payoffs: Any, label: Hashable) -> NDArray[Any]:
        """Check a new strategy, label it and make room for it."""
        own, rivals = (self._n, self._m) if side else (self._m, self._n)
        if self._axes and is_a(payoffs, "pandas", "Series"):
            label, axis = payoffs.name if label is None else label, self._axes[1 - side]
            if set(payoffs.index) != set(axis):
                raise ValueError("the labels of the payoffs are not those of the rival's strategies")
            payoffs = payoffs.reindex(axis)
        line = self._cells(payoffs)
        if line.shape != (rivals,):
            raise ValueError(f"payoffs of shape {line.shape} for the rival's {rivals} strategies")
        if own == self._room.shape[side]:
            self._room = np.concatenate([self._room, np.empty_like(self._room)], side)
        if self._axes:
            label = own if label is None else label
            grown = self._axes[side].insert(own, label)
            self._axes = (self._axes[0], grown) if side else (grown, self._axes[1])
        if (labels := self._labels[side]) or label is not None:
            self._labels[side] = [*(labels or map(str, range(1, own + 1))), str(own + 1 if label is None else label)]
        return line

    def __getitem__(self, place: Any) -> Any:
        """Return a payoff, or a read-only copy of several."""
        payoffs = np.array(self._room[: self._m, : self._n][place], FLOAT)
        payoffs.flags.writeable = False
        return payoffs.view(_Copy) if payoffs.ndim else payoffs[()]

    def __setitem__(self, place: Any, payoffs: ArrayLike) -> None:
        """Change payoffs by position, as in NumPy: `s[i, j] = 3`, or `s[i] = row`."""
        a = self._room[: self._m, : self._n]
        a[place] = self._cells(payoffs)[()]  # one object, and not an array of it
        if self._steps is None:
            return
        if isinstance(place, tuple) and len(place) == 2 and all(type(k) is int or isinstance(k, np.integer) for k in place):
            cells = [(int(place[0]) % self._m, int(place[1]) % self._n)]
        else:
            rows = np.broadcast_to(np.arange(self._m)[:, None], a.shape)[place].ravel()
            columns = np.broadcast_to(np.arange(self._n), a.shape)[place].ravel()
            cells = list(zip(rows[: self._m + self._n + 1], columns, strict=False))
        if len(self._steps) + len(cells) > self._m + self._n:  # so much has changed that a fresh start is quicker
            self._steps = None
        else:
            self._steps += [step(SET, i, j, a[i, j]) for i, j in cells]

    def solve(self) -> Solution:
        """Solve the game as it is now. With options that need more than the solver, such as `exact`, that is a call of `saddle.solve`."""
        if self._text is None:
            return self._solve_afresh()
        worker = self._worker = self._worker or _worker.current()
        with worker.lock:
            process, steps = worker.ready(), self._steps
            self._steps = None  # until it is known that they were taken
            head = step(USE, self._id, 0, 0)
            while process.forgotten:
                head += step(FORGET, process.forgotten.pop(), 0, 0)
            body: bytes | list[_worker.Part]
            if steps is None or process is not self._process:
                body = [head + step(LOAD, self._m, self._n, 0), _worker.Elements(self._room[: self._m, : self._n], FLOAT)]
            else:
                body = head + b"".join(steps)
            self._process = process
            record, ending = worker.ask(process, _worker.MATRIX, self._text, body)
            self._steps = []
        facts = {"minimize": self._options.get("minimize"), "row": self._labels[0], "column": self._labels[1]}
        return _calls.checked(_Recorded(record, ending, (self._m, self._n), facts, self._axes))

    def _solve_afresh(self) -> Solution:
        cells, options = self._room[: self._m, : self._n], dict(self._options)
        game: dict[str, Any] = {"payoffs": cells.astype(FLOAT, copy=False)}
        if cells.dtype == object and (game["payoffs"] != cells).any():
            game["payoffs"] = [["{}/{}".format(*cell.as_integer_ratio()) for cell in row] for row in cells]
        for side, labels in zip(("row", "column"), self._labels, strict=True):
            game[side] = {"labels": labels, **options.pop(side, {})}
        _, reply, _ = _calls.call("solve", game, options)
        return Solution(reply, self._axes)

    def __repr__(self) -> str:
        return f"<saddle.Solver of a {self._m}×{self._n} game>"

    def __getstate__(self) -> dict[str, Any]:
        """A copy has the game, and starts afresh."""
        own = {"_room": self._room[: self._m, : self._n].copy(), "_labels": [*self._labels]}
        return {**self.__dict__, **own, "_steps": None, "_worker": None, "_process": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state, _id=next(_ids))

    def __del__(self) -> None:
        if self._process:
            self._process.forgotten.append(self._id)
