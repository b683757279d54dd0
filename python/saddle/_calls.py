"""solve, verify, rank and compare."""

from __future__ import annotations

import json
import os
import struct
from collections.abc import Mapping
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from . import _worker
from ._answers import Comparison, Ranking, Solution, Stack, Verification, _Profile, _Recorded
from ._errors import Inaccurate, warn
from ._games import FLOAT, Game, as_numbers, is_a, to_json

# The steps of a matrix message, as in cmd/internal/worker/matrix.go.
USE, LOAD, ADD_ROW, ADD_COLUMN, SET, FORGET = range(6)
step = struct.Struct("=4d").pack

PLAIN_OPTIONS = frozenset({"tol", "rounds", "time_limit", "minimize", "threads"})  # those that a matrix message takes
_UNKEPT = step(USE, 0, 0, 0)  # with the next step, it aligns the payoffs to a cache line
_LIMITS = {"round limit", "time limit"}  # the statuses that a caller asks for

# The options whose values are strategies: one player's, or both.
_STRATEGIES = ("row", "column", "against")
_PROFILES = ("profile", "start", "lock")


@overload
def solve(game: np.ndarray[tuple[int, int], Any], **options: Any) -> Solution: ...
@overload
def solve(game: np.ndarray[tuple[int, int, int], Any], **options: Any) -> Stack: ...
@overload
def solve(game: object, **options: Any) -> Solution: ...
def solve(game: Any, **options: Any) -> Solution | Stack:
    """Return a Solution, or a Stack for an array of three dimensions.

    The game is lists, an array, a SciPy sparse matrix, a DataFrame, a path, a game of OpenSpiel, or a
    dict as in a JSON game. The row player maximises. The options are the flags of `saddle solve`, such
    as `tol=1e-4`, `exact=True` or `minimize=True`; `row={"set": "ball"}` and `column=` give the players' sets and terms.

    Input that cannot be used raises ValueError. A solve that stops short returns, with its status and true bounds.
    """
    if options:
        options = given(options)
    if (a := plain_matrix(game, options)) is not None:
        head = _UNKEPT + step(LOAD, *a.shape, 0)
        body: bytes | list[_worker.Part]
        body = head + a.astype(FLOAT, copy=False).tobytes() if 8 * a.size <= _worker.PIPE_BYTES else [head, _worker.Elements(a, FLOAT)]
        record, ending = _worker.ask(_worker.MATRIX, to_json(options) if options else b"{}", body)
        return checked(_Recorded(record, ending, a.shape, options))
    sent, reply, numbers = call("solve", game, options)
    if numbers:
        return Stack(reply, numbers)
    solution = Solution(reply, sent.axes)
    if sent.tree:
        solution.policy = sent.tree.policy(reply["answer"])
    return solution


def verify(game: Any, **options: Any) -> Verification:
    """Return what strategies guarantee. Give `row=`, `column=` or both, or `profile=` a Solution or a file.

    A strategy is a list, an array, a Series or a dict by name, a path, or text as `saddle verify` takes it.
    """
    sent, reply, _ = call("verify", game, given(options))
    return Verification(reply, sent.axes)


def rank(table: Any, **options: Any) -> Ranking:
    """Rate agents by Nash averaging, from win rates, a match log or, with `tasks="columns"` or `"rows"`, scores."""
    sent, reply, _ = call("rank", table, given(options))
    return Ranking(reply, sent.axes)


def compare(game: Any, **options: Any) -> Comparison:
    """Play learning methods side by side, as in `compare(a, methods=["omwu", "ogda"], rounds=1000)`."""
    sent, reply, _ = call("compare", game, given(options))
    return Comparison(reply, sent.axes)


def given(options: dict[str, Any]) -> dict[str, Any]:
    """Return the options that are not None."""
    for key, value in options.items():
        if isinstance(value, (float, np.floating)) and not np.isfinite(value):
            raise ValueError(f"{key} cannot be {value}: expected a finite number")
    return {key: value for key, value in options.items() if value is not None}


def plain_matrix(game: Any, options: Mapping[str, Any]) -> NDArray[Any] | None:
    """Return the game as an array, if a matrix message can take it with those options."""
    a = as_numbers(game) if isinstance(game, (np.ndarray, list, tuple)) and PLAIN_OPTIONS.issuperset(options) else None
    return a if a is not None and a.ndim == 2 and a.size else None


def checked(solution: Solution) -> Solution:
    if solution.status != "solved" and solution.status not in _LIMITS:
        warn(str(solution.shortfall), Inaccurate)
    return solution


def call(command: str, game: Any, options: Mapping[str, Any], kind: int = _worker.CALL) -> tuple[Game, dict[str, Any], bytearray]:
    """Return the game as it was sent, the reply, and any numbers that came with it."""
    options = dict(options)
    players: dict[str, Any] = {side: options.pop(side) for side in ("row", "column") if side in options and command != "verify"}
    sent = Game(game, command, options, players)
    for key in options.keys() & {*_STRATEGIES, *_PROFILES}:
        options[key] = _source(options[key], key in _PROFILES, sent.is_bare)
    try:
        folder = os.getcwd()
    except FileNotFoundError:
        folder = ""
    text = to_json({"command": command, "options": options, "game": sent.name, "files": sent.files, "folder": folder})
    numbers, text = _worker.ask(kind, text, sent.body)
    reply = json.loads(text)
    if sent.has_index:  # which leaves no doubt about what is a label
        reply["notes"] = [note for note in reply.get("notes", ()) if "at the table's edge for labels" not in note]
    for note in reply.get("notes", ()):
        warn(note)
    if reply["answer"] is None:
        raise TimeoutError(reply["shortfall"])
    if "shortfall" in reply and command != "compare":  # which only its time limit stops
        statuses = set(reply["answer"].get("statuses", [reply["answer"].get("status")])) - {"solved"}
        if not statuses or statuses - _LIMITS:
            warn(reply["shortfall"], Inaccurate)
    return sent, reply, numbers


def _source(value: Any, is_profile: bool, is_bare: bool) -> dict[str, str]:
    """Return a strategy, or both players', as a strategyfile.Source."""
    if isinstance(value, os.PathLike) or (isinstance(value, str) and is_profile):
        return {"path": os.fsdecode(value)}
    if isinstance(value, str):
        return {"text": value, "path": value}  # what is no strategy may be a file's name
    if not is_profile:
        profile = dict.fromkeys(("row", "column"), _claim(value, is_bare))  # the reader takes the side that it needs
    elif isinstance(value, _Profile):
        profile = {side: value._json[side] for side in ("row", "column")}
    elif isinstance(value, Mapping):
        profile = {side: _claim(value[side], is_bare) for side in ("row", "column") if side in value}
    elif isinstance(value, (tuple, list)) and len(value) == 2:
        profile = {"row": _claim(value[0], is_bare), "column": _claim(value[1], is_bare)}
    else:
        raise ValueError('a profile is a Solution, a pair of strategies, a dict with "row" and "column", or a path')
    return {"text": to_json(profile).decode()}


def _claim(strategy: Any, is_bare: bool) -> Any:
    """Return a strategy as solve's JSON has it. In a game without labels, a Series over 0, 1, 2, … is in that order."""
    if is_bare and is_a(strategy, "pandas", "Series") and set(strategy.index) == set(range(len(strategy))):
        return strategy.sort_index().tolist()
    if isinstance(strategy, Mapping) and any(isinstance(strategy.get(key), (list, np.ndarray)) for key in ("strategy", "infosets")):
        return strategy
    if isinstance(strategy, Mapping) or is_a(strategy, "pandas", "Series"):
        return {"labels": [str(label) for label, _ in strategy.items()], "strategy": [weight for _, weight in strategy.items()]}
    if isinstance(strategy, list) and strategy and isinstance(strategy[0], Mapping):
        return {"infosets": strategy}
    return strategy
