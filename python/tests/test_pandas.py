"""What pandas has labelled goes by its labels, and a frame is read as its file is."""

import warnings
from typing import Any

import numpy as np
import pandas as pd
import pytest

import saddle

GAME = pd.DataFrame([[4, 1], [1, 2]], ["Up", "Down"], ["L", "R"])
BACKWARD = ["Down", "Up"]


@pytest.mark.parametrize(
    ("labelled", "positional"),
    [
        ({"upper": pd.Series([0.5, 1], BACKWARD)}, {"upper": [1, 0.5]}),
        ({"linear": pd.Series([0, 9], BACKWARD)}, {"linear": [9, 0]}),
        ({"linear": pd.Series([9, 0])}, {"linear": [9, 0]}),
        ({"quadratic": pd.DataFrame([[9, 0], [0, 1]], BACKWARD, BACKWARD)}, {"quadratic": [1, 9]}),
        (
            {"constraints": [{"matrix": pd.DataFrame(np.eye(2), ["p", "q"], BACKWARD), "upper": pd.Series({"q": 1, "p": 0.5})}]},
            {"upper": [1, 0.5]},
        ),
    ],
)
def test_terms_go_by_their_labels(labelled: dict[str, Any], positional: dict[str, Any]) -> None:
    want = saddle.solve(GAME, row=positional)
    for r in saddle.solve(GAME, row=labelled), saddle.Solver(GAME, row=labelled).solve():
        assert [r.value, *r.row] == pytest.approx([want.value, *want.row], abs=1e-4)


def test_a_sorted_series_in_a_game_without_labels() -> None:
    a, backward = GAME.to_numpy(), pd.Series([0.75, 0.25], [1, 0])
    assert saddle.verify(a, row=backward).row_guarantee == pytest.approx(1.75)
    assert saddle.solve(a, row={"upper": backward}).value == pytest.approx(1.75)


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        (GAME, {"row": {"linear": pd.Series({"Up": 1, "Sideways": 2})}}, "cannot be matched"),
        (GAME.to_csv().encode(), {"row": {"linear": pd.Series([0, 9], BACKWARD)}}, "cannot be matched"),
        ([GAME.loc["Up"], GAME.loc["Down"][::-1]], {}, "differ in their labels"),
        ([GAME, GAME[::-1]], {}, "differ in their labels"),
        ([[(1, -1), (0, 0)], [(0, 0), (2, -2)]], {}, "pairs of payoffs"),
    ],
)
def test_what_is_ambiguous_is_refused(game: Any, options: dict[str, Any], message: str) -> None:
    with pytest.raises(ValueError, match=message):
        saddle.solve(game, **options)


@pytest.mark.parametrize(
    ("frame", "value"),
    [
        (pd.DataFrame({"winner": [1, 2, 3, 1, 1], "loser": [2, 3, 1, 3, 2]}), 0.5),
        (pd.DataFrame({"winner": [1, 2, 3] * 17_000, "loser": [2, 3, 1] * 17_000}), 0.5),
        (pd.DataFrame({"row": [0, 0, 1, 1], "column": [0, 1, 0, 1], "payoff": [4, 1, 1, 2]}), 1.75),
        (pd.crosstab(pd.Series([*"aabbb"]), pd.Series([1, 2, 1, 2, 2]), margins=True), 1),
        (GAME > 1, 0.5),
    ],
)
@pytest.mark.filterwarnings("ignore::saddle.Note")
def test_a_frame_of_numbers_is_still_a_table(frame: pd.DataFrame, value: float) -> None:
    assert saddle.solve(frame).value == pytest.approx(value)


def test_a_default_index_is_kept_without_a_note() -> None:
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        for kind in int, object:
            assert saddle.solve(GAME.reset_index(drop=True).astype(kind)).row.to_dict() == pytest.approx({0: 0.25, 1: 0.75})


@pytest.mark.parametrize("size", [2, 3, 330])
@pytest.mark.parametrize("how", ["count", "mean"])
@pytest.mark.filterwarnings("ignore::saddle.Note")
def test_the_margins_of_a_square_crosstab_never_play(size: int, how: str) -> None:
    rng, names = np.random.default_rng(1), np.array([f"deck {k:03}" for k in range(size)])
    cells = np.r_[np.arange(size * size), rng.integers(size * size, size=2 * size * size)]
    rows, columns = pd.Series(names[cells // size]), pd.Series(names[cells % size])
    values = {"values": rng.random(len(cells)), "aggfunc": "mean"} if how == "mean" else {}
    frame = pd.crosstab(rows, columns, margins=True, **values)
    want = saddle.solve(frame.to_numpy()[:-1, :-1]).value
    for r in saddle.solve(frame), saddle.Solver(frame).solve(), saddle.solve(frame, row={"set": "simplex"}):
        assert (list(r.row.index), list(r.column.index), r.value) == (list(names), list(names), pytest.approx(want))


@pytest.mark.filterwarnings("ignore::saddle.Note")
def test_a_frame_keeps_its_floats_and_its_ids() -> None:
    a = np.random.default_rng(1).standard_normal((5, 4)) * [1e-7, 1, 1e6, 1e22]
    frame = pd.DataFrame(a, [*"abcde"], [*"wxyz"])
    for options in {}, {"labels": "both"}:
        assert np.array_equal(saddle.Solver(frame, **options).payoffs, a)
    assert np.array_equal(saddle.Solver(frame, drop=["b", "x"]).payoffs, np.delete(np.delete(a, 1, 0), 1, 1))
    with_total = frame.iloc[:, 1:3].assign(v=a[:, 1] + 1, Total=a[:, 1] + a[:, 2])
    assert np.array_equal(saddle.Solver(with_total, drop=["b", "v"]).payoffs, np.delete(a[:, 1:3], 1, 0))
    for first in 10**7, 2**60:
        log = pd.DataFrame({"winner": [0, 1, 2], "loser": [1, 2, 0]}) + first
        assert sorted(map(str, saddle.solve(log).row.index)) == [str(first + k) for k in range(3)]


@pytest.mark.filterwarnings("ignore::saddle.Note")
def test_numbered_agents_go_by_their_numbers() -> None:
    wins = pd.DataFrame([[0, 60, 70], [40, 0, 55], [30, 45, 0]], [7, 8, 9], [7, 8, 9])
    for frame in wins, wins[[9, 7, 8]]:
        assert saddle.solve(frame, wins=True, resamples=0).row.to_dict() == {7: 1, 8: 0, 9: 0}
        assert saddle.rank(frame, wins=True, resamples=0).ratings.index[0] == 7
