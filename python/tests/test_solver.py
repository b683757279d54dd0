import copy
import pickle
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp

import saddle


@pytest.mark.parametrize("minimize", [False, True])
def test_any_edits_give_an_equilibrium_of_the_edited_game(minimize: bool) -> None:
    rng = np.random.default_rng(1)
    a = rng.standard_normal((1, 2))
    s = saddle.Solver(a, minimize=minimize)
    for _ in range(400):
        (m, n), edit = a.shape, rng.integers(8)
        if edit == 0:
            a = np.vstack([a, rng.standard_normal(n)])
            s.add_row(a[-1])
        elif edit == 1:
            a = np.column_stack([a, rng.standard_normal(m)])
            s.add_column(a[:, -1].tolist())
        elif edit < 5:
            i, j = rng.integers(-m, m), rng.integers(-n, n)
            place = [(i, j), (i, j), i, np.s_[:, j], np.s_[:], a > 2][rng.integers(6)]
            s[place] = a[place] = rng.standard_normal(a[place].shape)
        else:
            r, signed = s.solve(), -a if minimize else a
            assert r.status == "solved"
            assert (signed @ r.column).max() - (r.row @ signed).min() < 1e-9
    assert np.array_equal(s.payoffs, a)


def test_it_keeps_its_work_and_its_own_copy() -> None:
    a = np.random.default_rng(1).standard_normal((121, 120))
    s = saddle.Solver(a[:-1])
    first, row = s.solve(), a[-1].copy()
    cold = saddle.solve(a)
    a[:] = 0
    s.add_row(row)
    warm = s.solve()
    assert warm.value == pytest.approx(cold.value)
    assert warm.work["products"] < cold.work["products"] / 3
    assert len(first.row) == 120


def test_a_bad_edit_changes_nothing() -> None:
    s = saddle.Solver([[4, 1], [1, 2]])
    for payoffs in [1], [1, np.nan], [[1, 2]], [1, 1e301], [1j, 1], ["a", "b"]:
        with pytest.raises(ValueError, match=r"payoff|float"):
            s.add_row(payoffs)
    with pytest.raises(IndexError):
        s[2, 0] = 1
    with pytest.raises(ValueError, match="payoff"):
        s[0, 0] = np.inf
    assert (s.shape, s.solve().value) == ((2, 2), pytest.approx(1.75))


def test_labels() -> None:
    s = saddle.Solver(pd.DataFrame([[0, -1], [1, 0]], ["rock", "paper"], ["rock", "paper"]))
    s.add_row(pd.Series({"paper": 1, "rock": -1}, name="scissors"))
    s.add_column([1, -1, 0], "scissors")
    r = s.solve()
    assert r.row.to_dict() == r.column.to_dict() == pytest.approx(dict.fromkeys(["rock", "paper", "scissors"], 1 / 3))
    assert "scissors" in str(r)


def test_other_games_and_options(tmp_path: Path) -> None:
    (tmp_path / "a.csv").write_text(",L,R\nU,4,1\nD,1,2\n")
    for game in tmp_path / "a.csv", sp.csr_array([[4, 1], [1, 2]]):
        s = saddle.Solver(game, exact=True)
        s[0, 0] = 3
        assert str(s.solve().exact.value) == "5/3"
    with pytest.raises(ValueError, match="only a matrix game"):
        saddle.Solver({"payoffs": [[1]], "row": {"set": "ball"}})


def test_copies_go_their_own_way() -> None:
    s = saddle.Solver([[4, 1], [1, 2]])
    s.solve()
    for other in copy.copy(s), pickle.loads(pickle.dumps(s)):
        other[0, 0] = 3
        assert [other.solve().value, s.solve().value] == pytest.approx([5 / 3, 1.75])


def test_an_edit_of_what_was_read_is_never_lost() -> None:
    s = saddle.Solver([[4, 1], [1, 2]])
    for payoffs in s[0], s[:, 0], s[[0, 1]][0], s.payoffs, s.payoffs.T[0]:
        with pytest.raises(ValueError, match=r"s\[i, j\] = x"):
            payoffs[0] = 3
        with pytest.raises(ValueError, match="read-only"):
            payoffs.fill(3)
        assert type(payoffs.copy()) is type(payoffs + 1) is np.ndarray
    assert s.solve().value == pytest.approx(1.75)
    s[0] *= 2
    s[:, 1] -= 1
    s[1, 1] += 2
    assert s.payoffs.tolist() == [[8, 1], [1, 3]]
    assert s.solve().value == pytest.approx(23 / 9)


@pytest.mark.parametrize(
    "game",
    [[["1/3", 0.1], [0.1, 0.2]], pd.DataFrame([[0.4, 0.1], [0.1, 0.2]]), np.array([[0.4, 0.1], [0.1, 0.2]]), [[2**60 + 1, 0], [0, 1]]],
)
def test_exact_answers_are_those_of_solve(game: Any) -> None:
    assert saddle.Solver(game, exact=True).solve().exact == saddle.solve(game, exact=True).exact


def test_edits_count_in_full() -> None:
    s = saddle.Solver([[1]], exact=True)
    s.add_row([0.1])
    s.add_column([0, Fraction(1, 3)])
    s[0, 0] = 0.7
    for solver in s, pickle.loads(pickle.dumps(s)):
        assert solver.solve().exact == saddle.solve([["7/10", 0], ["1/10", "1/3"]], exact=True).exact
    assert s.solve().exact.value == Fraction(1, 4)


def test_a_tie_in_decimals_is_one_for_the_ranges() -> None:
    game = [[0.1, 0.5], [0.5, 0.1], [0.3, 0.3]]
    for r in saddle.solve(game, ranges=True), saddle.Solver(game, ranges=True).solve():
        assert r.row_ranges[2] == pytest.approx([0, 1])


@pytest.mark.filterwarnings("ignore::saddle.Note")
def test_provisional_agents_never_play_unasked() -> None:
    matches = [("a", "b"), ("b", "c"), ("c", "a")] * 40 + [("b", "a")] * 10 + [("new", "a"), ("new", "b"), ("new", "c")]
    log = pd.DataFrame(matches, columns=["winner", "loser"])
    with pytest.raises(ValueError, match=r'provisional: \["new"\]'):
        saddle.Solver(log)
    for options in {"drop": ["new"]}, {"min_games": 0}:
        assert saddle.Solver(log, **options).solve().row.to_dict() == pytest.approx(saddle.solve(log, **options).row.to_dict())


@pytest.mark.parametrize(
    "options", [{"entropy": 0.5}, {"constrain_row": "#1 >= 50%"}, {"against": [0.9, 0.1], "trust": 0.5}, {"method": "omwu", "tol": 0.01}]
)
def test_options_mean_what_they_do_for_solve(options: dict[str, Any]) -> None:
    s = saddle.Solver([[4, 1]], **options)
    s.add_row([1, 2])
    assert s.solve().value == saddle.solve([[4, 1], [1, 2]], **options).value != pytest.approx(1.75, abs=1e-9)


def test_a_wrong_option_is_refused_at_once() -> None:
    with pytest.raises(ValueError, match="no option"):
        saddle.Solver([[1]], exakt=True)
