"""Python's objects as the files that the worker reads: .npy, .npz, JSON and .efg."""

from __future__ import annotations

import io
import json
import os
import sys
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ._worker import Elements, Part, size_of

if TYPE_CHECKING:
    from ._openspiel import Tree

FLOAT = np.dtype(float)
MAX_PAYOFF = 1e300
_MAX_PAYOFFS = 1 << 30  # as for a file; a view or a mapped array can be far larger than memory
_TABLE_OPTIONS = {"blank", "drop", "labels", "decimal", "columns", "codes", "count"}


def is_a(value: object, module: str, name: str) -> bool:
    """isinstance, for a library that need not be installed."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def needs_fractions(options: Mapping[str, Any]) -> bool:
    """Whether the answer goes by the payoffs in full, in which 0.1 and 1/3 are not their floats."""
    return any(map(options.get, ("exact", "ranges", "select", "explain")))


def is_sparse(value: object) -> bool:
    return is_a(value, "scipy.sparse", "spmatrix") or is_a(value, "scipy.sparse", "sparray")


def as_numbers(value: Any) -> NDArray[Any] | None:
    """Return value as an array, if it is all real numbers. What is masked is NaN."""
    if isinstance(value, np.ndarray) and value.size > _MAX_PAYOFFS:
        raise ValueError(f"an array of shape {value.shape} has more than 2³⁰ numbers; save it as a float64 .npy file, and give the path")
    if isinstance(value, (list, tuple)) and value and hasattr(value[0], "axes"):  # Series or DataFrames
        for item in value:
            if not all(a.equals(b) for a, b in zip(getattr(item, "axes", ()), value[0].axes, strict=False)):
                raise ValueError("the items of the list differ in their labels or in the order of those; align them with reindex")
    if is_a(value, "numpy.ma", "MaskedArray") and value.dtype.kind in "biuf":
        value = value.astype(float).filled(np.nan)
    try:
        a = np.asarray(value)
    except ValueError:  # ragged, which the reader puts better
        return None
    return a if a.dtype.kind in "biuf" and a.ndim > 0 else None


def to_json(value: object) -> bytes:
    return json.dumps(value, default=_jsonable, separators=(",", ":")).encode()


def _jsonable(value: Any) -> object:
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, timedelta):
        return value.total_seconds()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, (range, set, frozenset)):
        return list(value) if isinstance(value, range) else sorted(value, key=str)
    if isinstance(value, np.floating):
        return float(value)
    return value.tolist() if hasattr(value, "tolist") else str(value)  # as for a Fraction or a date


def _with_nulls(value: Any) -> Any:
    """Return value in lists and dicts, with None for NaN."""
    if isinstance(value, np.ndarray) or is_a(value, "pandas", "Series"):
        value = value.tolist()
    if isinstance(value, (list, tuple)):
        return [_with_nulls(item) for item in value]
    if isinstance(value, Mapping):
        return {str(key): _with_nulls(item) for key, item in value.items()}
    return None if isinstance(value, (float, np.floating)) and np.isnan(value) else value


def _labels(axis: Any) -> list[str]:
    return [*map(str, axis.tolist())]


def _floats(frame: Any) -> NDArray[Any] | None:
    """Return the cells of a frame if they are all finite numbers that floats can hold."""
    a = as_numbers(frame) if all(dtype.kind in "biuf" for dtype in frame.dtypes) else None
    if a is None or not a.size:
        return None
    most = 2**53 - 1 if any(dtype.kind in "iu" for dtype in frame.dtypes) else MAX_PAYOFF  # which keeps a log's ids apart
    return a if -most <= float(a.min()) and float(a.max()) <= most else None


def _order(axis: Any, labels: Sequence[str] | None, key: str) -> list[int]:
    """Return the places of an axis in the order of a player's labels. These are None if it has none, and empty if they are in a file."""
    names, places = [str(label) for label in axis], list(range(len(axis)))
    if labels is None:
        labels = [*map(str, places)]
        if set(names) != set(labels):
            return places
    known = {label: place for place, label in enumerate(labels)}
    if names != labels and len(known) == len(labels) and len(set(names)) == len(names) and known.keys() >= set(names):
        return sorted(places, key=lambda place: known[names[place]])
    if names == labels or list(axis) == places:
        return places
    raise ValueError(f'the labels of "{key}" cannot be matched with those of the game; to go by position, give its to_numpy()')


class Game:
    """A game on its way to the worker, and what is needed to label its answer."""

    def __init__(self, game: Any, command: str, options: Mapping[str, Any], players: Mapping[str, Any]) -> None:
        self.files: dict[str, tuple[int, int]] = {}
        self.body: list[Part] = []
        self.axes: tuple[Any, Any] | None = None  # of a DataFrame
        self.tree: Tree | None = None
        self.is_bare = False  # whether the payoffs came with no labels
        self.has_index = False  # whether a table went with its DataFrame's index
        self._size = 0
        self._exact = needs_fractions(options)
        self._is_table = not _TABLE_OPTIONS.isdisjoint(options)
        self._has_blanks = command == "rank" or "pair_sum" in options or "wins" in options
        if isinstance(game, Mapping) and "payoffs" in game:
            self.name = self._document({**game, **players})
        else:
            self.name = self._document({"payoffs": game, **players}) if players else self._file(game, "the game")

    def _add(self, name: str, *parts: Part) -> str:
        size = sum(map(size_of, parts))
        padding = bytes(-size % 64)  # so that the next array is aligned
        self.files[name] = self._size, self._size + size
        self.body += [*parts, padding]
        self._size += size + len(padding)
        return name

    def _file(self, value: Any, name: str) -> str:
        """Return the path that value is, or else attach it under that name."""
        if isinstance(value, (str, os.PathLike)):
            path = os.fsdecode(value)
            return os.path.join(os.curdir, path) if path in ("the game", "payoffs") else path
        if isinstance(value, bytes):
            return self._add(name, value)
        if is_sparse(value):
            self.is_bare |= name in ("the game", "payoffs")
            packed = io.BytesIO()
            sys.modules["scipy.sparse"].save_npz(packed, value.tocsr(), compressed=False)
            return self._add(name, packed.getvalue())
        if is_a(value, "pandas", "DataFrame"):
            return self._frame(value, name)
        if is_a(value, "pyspiel", "Game"):
            from ._openspiel import Tree

            self.tree = Tree(value)
            return self._add(name, self.tree.efg())
        return self._payoffs(value, name)

    def _payoffs(self, value: Any, name: str) -> str:
        """Attach lists or an array: as an array if that loses nothing, and otherwise as cells in JSON."""
        a = as_numbers(value)
        if a is not None:
            self.is_bare = True
            if a.size and a.shape[2:] == (2,) and isinstance(value[0], list) and isinstance(value[0][0], tuple):
                raise ValueError(
                    "these could be pairs of payoffs or a stack of games; give the row player's payoffs alone, or a stack as an array"
                )
            if a.ndim != 2 or not self._needs_cells(value, a):
                return self._array(a, name)
            if a.dtype.kind == "b":
                value = a.astype(int).tolist()
        if isinstance(value, (list, tuple)) and value and getattr(as_numbers(value[0]), "ndim", 0) == 2:
            raise ValueError("the games of a stack must be numbers, and all of one shape")
        is_nested = isinstance(value, (list, tuple))
        cells = _with_nulls(value if is_nested else np.asarray(value if a is None else a))
        if not isinstance(cells, list):
            raise ValueError(f'this {type(value).__name__} is no game: give lists, an array, a DataFrame, a path or a dict with "payoffs"')
        return self._add(name, to_json(cells))

    def _needs_cells(self, value: Any, a: NDArray[Any]) -> bool:
        """Only a table has blanks, lines to drop, and decimals that are exact as they were typed."""
        return self._is_table or (self._exact and isinstance(value, (list, tuple))) or (self._has_blanks and bool(np.isnan(a).any()))

    def _array(self, a: NDArray[Any], name: str) -> str:
        dtype = a.dtype if self._exact and a.dtype.kind in "iu" else FLOAT
        header = io.BytesIO()
        np.lib.format.write_array_header_1_0(header, {"descr": dtype.str, "fortran_order": False, "shape": a.shape})
        return self._add(name, header.getvalue(), Elements(a, dtype))

    def _frame(self, frame: Any, name: str) -> str:
        """Attach a DataFrame as a table, which is read as the same table in a file would be."""
        self.axes = self.axes or (frame.index, frame.columns)
        a = None if self._exact else _floats(frame)
        table: dict[str, Any] = {"columns": _labels(frame.columns)}
        if a is not None:
            table["data"], self.has_index = self._array(a, "cells"), True
        else:
            if all(dtype.kind == "b" for dtype in frame.dtypes):
                frame = frame.astype("Int8")
            by_column = frame.to_numpy(object, na_value=None).T.tolist()
            table["data"] = [*zip(*by_column, strict=True)]
            self.has_index = not (frame.index.dtype.kind in "iuf" and any(isinstance(cell, str) for cells in by_column for cell in cells))
        if self.has_index:  # a log's line numbers say nothing
            table["index"] = _labels(frame.index)
        return self._add(name, to_json(table))

    def _document(self, game: dict[str, Any]) -> str:
        """Attach a game of JSON, whose matrices are files beside it."""
        game["payoffs"] = self._file(game["payoffs"], "payoffs")
        for side, axis in zip(("row", "column"), self.axes or (None, None), strict=True):
            if isinstance(player := game.get(side), Mapping):
                names = axis if player.get("labels") is None else player["labels"]
                unknown: list[str] | None = None if self.is_bare else []  # as _order takes them
                game[side] = self._member(player, side, unknown if names is None else [*map(str, names)])
        return self._add("the game", to_json(game))

    def _member(self, value: Any, key: str, labels: Sequence[str] | None) -> Any:
        """Return part of a player's terms, with what pandas has labelled in the order of the labels."""
        if is_sparse(value):
            return self._file(value, f"{key} {len(self.files)}")
        if is_a(value, "pandas", "DataFrame"):
            rows = _order(value.index, labels, key) if key == "quadratic" else slice(None)
            value = value.to_numpy()[rows][:, _order(value.columns, labels, key)]
        if is_a(value, "pandas", "Series") and key not in ("labels", "constraints"):
            return value.iloc[_order(value.index, labels, key)]
        if isinstance(value, np.ndarray) and value.ndim == 2 and (a := as_numbers(value)) is not None:
            return self._array(a, f"{key} {len(self.files)}")
        if isinstance(value, Mapping):
            matrix, others = value.get("matrix"), labels
            if matrix is not None:  # a constraint's bounds go with the rows of its matrix
                others = [*map(str, matrix.index)] if is_a(matrix, "pandas", "DataFrame") else None
            return {
                name: self._member(item, name, labels if name == "matrix" else others) for name, item in value.items() if item is not None
            }
        if isinstance(value, (list, tuple)) and any(isinstance(item, Mapping) for item in value):
            return [self._member(item, key, labels) for item in value]
        return value
