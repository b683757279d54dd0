import doctest
import json
import pickle
import subprocess
import tracemalloc
import warnings
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp

import saddle
from saddle_command import PROGRAM

PENALTY = [[4, 1], [1, 2]]
CHART = pd.DataFrame([[0.5, 0.7, 0.4], [0.3, 0.5, 0.6], [0.6, 0.4, 0.5]], [*"ABC"], [*"ABC"])


def normal(*shape: int) -> np.ndarray:
    return np.random.default_rng(1).standard_normal(shape)


def gap(a: Any, r: Any) -> float:
    return (a @ r.column).max() - (r.row @ a).min()


@pytest.mark.parametrize(
    "form",
    [
        list,
        np.array,
        lambda a: np.array(a, np.float32, order="F"),
        lambda a: np.array(a, ">i2"),
        lambda a: np.repeat(a, 2, axis=1)[:, ::2],
        lambda a: [[Fraction(v) for v in row] for row in a],
        lambda a: np.array(a, object),
        lambda a: {"payoffs": a},
        lambda a: str(a).encode(),
        np.ma.array,
        sp.csr_matrix,
        sp.coo_array,
        lambda a: sp.lil_array(np.array(a)),
        pd.DataFrame,
    ],
)
def test_every_form_of_a_game(form: Any) -> None:
    r = saddle.solve(form([[4, 1, 5], [1, 2, 3]]))
    assert r.status == "solved"
    assert r.lower <= 1.75 <= r.upper
    assert [r.value, r.gap, *r.row, *r.column] == pytest.approx([1.75, 0, 0.25, 0.75, 0.25, 0.75, 0])


@pytest.mark.parametrize("options", [{}, {"minimize": True}, {"rounds": 3}, {"tol": 0.1}])
@pytest.mark.parametrize("shape", [(4, 6), (130, 150)])
def test_an_array_gives_what_the_command_does(tmp_path: Path, shape: tuple[int, int], options: dict[str, Any]) -> None:
    np.save(path := tmp_path / "a.npy", a := normal(*shape))
    command = [PROGRAM, "solve", path, *(f"--{key}={value}" for key, value in options.items())]
    printed = json.loads(subprocess.run([*command, "--format=json"], capture_output=True).stdout)
    text = subprocess.run(command, capture_output=True, encoding="utf-8").stdout
    for r in saddle.solve(a, **options), saddle.solve(np.asfortranarray(a), **options), saddle.solve(path, **options):
        assert {**r.to_dict(), "seconds": 0} == {**printed, "seconds": 0}
        assert (r.status, r.lower, r.upper, r.rounds, r.work) == tuple(printed[k] for k in ("status", "lower", "upper", "rounds", "work"))
        assert r.column.tolist() == printed["column"]["strategy"]
        assert text.startswith(str(r))
        assert "Value" in str(r)


@pytest.mark.parametrize("form", [np.asarray, np.asfortranarray, np.float32])
@pytest.mark.parametrize("options", [{}, {"gaps": True}])
def test_a_large_array_is_not_copied_in_python(form: Any, options: dict[str, Any]) -> None:
    a = form(normal(1500, 1000))
    tracemalloc.start()
    r = saddle.solve(a, rounds=2, **options)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < a.size * 8 / 4
    assert r.gap == pytest.approx(gap(a, r))


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        ([[1, np.nan]], {}, "row 1, column 2"),
        (np.ma.array(PENALTY, mask=np.eye(2)), {}, "row 1, column 1"),
        ([[1, 2], [3]], {}, "row 2"),
        ([], {}, "two dimensions"),
        ([[]], {}, "needs a strategy"),
        (np.ones((2, 2, 2, 2)), {}, "two dimensions"),
        (np.array([[1j, 2], [3, 4]]), {}, "1j"),
        ([np.eye(2), np.eye(3)], {}, "one shape"),
        (None, {}, "NoneType is no game"),
        ("missing.csv", {}, "missing.csv"),
        ("-", {}, r"\./-"),
        (PENALTY, {"start": "-"}, r"\./-"),
        (PENALTY, {"tol": -1}, "--tol cannot be negative"),
        (PENALTY, {"tol": np.nan}, "tol cannot be nan"),
        (PENALTY, {"tol": "small"}, "tol cannot be"),
        (PENALTY, {"rounds": 2.5}, "rounds cannot be 2.5"),
        (PENALTY, {"tolerance": 1}, "no option .tolerance.*time_limit"),
        (PENALTY, {"method": "guess"}, "no method"),
        (PENALTY, {"plot": "a.gif"}, "svg"),
        (PENALTY, {"row": {"set": "cube"}}, "cube"),
        (np.ones((2, 2, 2)), {"exact": True}, "a stack of games takes only"),
        (np.array([PENALTY, [[1, 2], [np.inf, 4]]]), {}, "game 2: row 2, column 1"),
    ],
)
def test_what_cannot_be_used(game: Any, options: dict[str, Any], message: str) -> None:
    with pytest.raises(ValueError, match=message):
        saddle.solve(game, **options)
    assert saddle.solve(PENALTY).value == pytest.approx(1.75)


def test_paths_start_from_the_current_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    saddle.solve(PENALTY)
    monkeypatch.chdir(tmp_path)
    Path("-").write_text("4 1\n1 2\n")
    r = saddle.solve("-", plot=Path("a.svg"))
    assert r.value == pytest.approx(1.75)
    assert "<svg" in Path("a.svg").read_text()
    Path("answer.json").write_text(json.dumps(r.to_dict()))
    assert saddle.verify("-", profile="answer.json").gap < 1e-12


def test_refinements() -> None:
    assert saddle.solve([[0.4, 0.1], [0.1, 0.2]], exact=True).exact == (Fraction(7, 40), *[[Fraction(1, 4), Fraction(3, 4)]] * 2)
    assert saddle.solve(np.array([[2**60 + 1]]), exact=True).exact.value == 2**60 + 1
    r = saddle.solve([[1, 1, 0], [0, 0, 1]], ranges=True, select="max-entropy", explain=True)
    assert r.unique is False
    assert r.column == pytest.approx([0.25, 0.25, 0.5])
    assert r.column_ranges == pytest.approx(np.array([[0, 0.5], [0, 0.5], [0.5, 0.5]]))
    assert r.explanation
    for field in {"B": 3, "C": 1}, pd.Series({"C": 1, "B": 3}), [0, 0.75, 0.25], "B=3,C=1":
        assert saddle.solve(CHART, against=field).row_payoffs.to_dict() == pytest.approx({"A": 0.625, "B": 0.525, "C": 0.425})


def test_limits_return_true_bounds() -> None:
    a = normal(300, 300)
    solved = saddle.solve(a, threads=1)
    for status, options in ("round limit", {"rounds": 1e1, "method": "omwu"}), ("time limit", {"time_limit": 1e-9}):
        r = saddle.solve(a, **options)
        assert (r.status, r.gap) == (status, pytest.approx(gap(a, r)))
        assert r.lower < solved.value < r.upper
        assert status in r.shortfall
    for start in solved, (solved.row, solved.column), {"row": solved.row, "column": solved.column}:
        assert saddle.solve(a, start=start, rounds=1).gap < 1e-9
    with pytest.warns(saddle.Inaccurate, match="not solved"):
        assert saddle.solve(a[:9, :9], tol=1e-300).status == "rounding limit"


def test_sets(tmp_path: Path) -> None:
    ball, box = {"set": "ball", "linear": np.array([3.0, 4])}, {"set": "box", "lower": 0, "upper": np.zeros(2)}
    np.save(tmp_path / "a.npy", PENALTY)
    for a in PENALTY, sp.csr_array(PENALTY), pd.DataFrame(PENALTY), tmp_path / "a.npy":
        for r in saddle.solve(a, row=ball, column=box), saddle.solve({"payoffs": a, "row": ball, "column": box}):
            assert [r.value, *r.row] == pytest.approx([5, 0.6, 0.8], abs=1e-4)
    r = saddle.solve(PENALTY, row={"set": "free"}, column={"set": "free", "linear": [1, 1]})
    assert (r.lower, r.gap, r.gradient_norm) == (-np.inf, np.inf, pytest.approx(0, abs=1e-6))


def test_constraints_and_terms() -> None:
    cap = np.array([[0.0, 1]])
    for row in (
        {"upper": [np.inf, 0.5]},
        {"constraints": ["Down <= 50%"]},
        {"constraints": [{"matrix": cap, "lower": -np.inf, "upper": np.array([0.5])}]},
        {"constraints": [{"matrix": sp.csr_array(cap), "upper": 0.5}, {"matrix": [[1, 0]], "upper": 0.9}]},
    ):
        r = saddle.solve(pd.DataFrame(PENALTY, ["Up", "Down"], ["L", "R"]), row=row)
        assert [r.value, r.row["Down"]] == pytest.approx([1.5, 0.5], abs=1e-6)
    assert saddle.solve(CHART, constrain_row="C <= 20%", constrain_column=["A = 100%"]).value == pytest.approx(0.52, abs=1e-6)
    assert saddle.solve([[np.log(3)], [0]], entropy=1).row == pytest.approx([0.75, 0.25], abs=1e-4)
    for quadratic in 2, np.array([2, 2]), 2 * np.eye(2), 2 * sp.eye_array(2):
        r = saddle.solve([[3], [4]], row={"set": "free", "quadratic": quadratic})
        assert [r.value, *r.row] == pytest.approx([6.25, 1.5, 2], abs=1e-5)
    assert saddle.solve([[np.log(3)], [0]], row={"entropy": 1}).row == pytest.approx([0.75, 0.25], abs=1e-4)


@pytest.mark.parametrize(
    "index",
    [
        pd.Index(["Up", '#1, ="é"\n'], name="deck"),
        pd.Index([20, 10]),
        pd.Index(["a", "a"]),
        pd.Index(["2", "1"]),
        pd.Index(["Total", "Mean"]),
        pd.MultiIndex.from_tuples([("a", 1), ("b", 2)]),
        pd.date_range("2020-01-01", periods=2),
    ],
)
@pytest.mark.filterwarnings("ignore::saddle.Note")
def test_labels_come_back_as_they_went(index: pd.Index) -> None:
    for columns in index, pd.Index(["x", "y"]), pd.RangeIndex(2):
        r = saddle.solve(pd.DataFrame([[4, 1], [0, 2]], index, columns))
        pd.testing.assert_series_equal(r.row, pd.Series([0.4, 0.6], index))
        pd.testing.assert_series_equal(r.column, pd.Series([0.2, 0.8], columns))


def test_a_large_frame() -> None:
    frame = pd.DataFrame(normal(400, 300)).rename(index="r{}".format, columns="c{}".format)
    r = saddle.solve(frame)
    assert gap(frame, r) < 1e-9  # pandas multiplies by label
    assert r.row.idxmax() in str(r)


def test_a_frame_is_read_as_a_table_and_notes_are_warnings() -> None:
    untidy = CHART.mask(np.eye(3, dtype=bool)).assign(Games=[310, 120, 275])
    with pytest.warns(saddle.Note) as caught:
        r = saddle.solve(untidy)
    assert [str(w.message) for w in caught] == r.notes
    assert "Games" in r.notes[0]
    assert caught[0].filename == __file__
    assert r.column.to_dict() == pytest.approx({"A": 0.25, "B": 0.25, "C": 0.5})
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("ignore", saddle.Note)
        assert saddle.solve(CHART, drop="C").row.to_dict() == {"A": 1, "B": 0}
        assert saddle.solve([[4, None], [1, 2]], blank=1).value == pytest.approx(1.75)
    assert not caught


def test_printing_and_pickling() -> None:
    r = saddle.solve(pd.DataFrame(PENALTY, ["<b>Left</b>", "Right"], ["x", "y"]))
    assert "<b>Left</b>" in repr(r)
    assert "<b>" not in r._repr_markdown_()
    assert "| Right" in r._repr_markdown_()
    for answer in r, saddle.solve(PENALTY), saddle.solve([PENALTY] * 2), saddle.rank(CHART), saddle.compare(PENALTY, rounds=10):
        assert repr(pickle.loads(pickle.dumps(answer))) == repr(answer)
        assert not hasattr(answer, "row_nonsense")


@pytest.mark.parametrize("shape", [(1, 1, 1), (3, 2, 5), (3000, 4, 3)])
def test_stacks(shape: tuple[int, int, int]) -> None:
    stack = normal(*shape)
    r = saddle.solve(np.asfortranarray(stack), minimize=True)
    assert len(r) == len(stack)
    assert (r.status == "solved").all()
    for k in range(0, len(stack), 97):
        alone = saddle.solve(stack[k], minimize=True)
        for field in "value", "lower", "upper", "gap", "rounds", "row", "column":
            assert np.array_equal(getattr(r, field)[k], getattr(alone, field))


@pytest.mark.parametrize("options", [{"entropy": 0.5}, {"constrain_column": "#1 + #2 <= 10%"}])
def test_the_terms_of_a_stack_are_those_of_each_game(options: dict[str, Any]) -> None:
    stack = normal(3, 4, 5)
    assert saddle.solve(stack, **options).value.tolist() == [saddle.solve(game, **options).value for game in stack]


def test_each_game_of_a_stack_has_its_own_status() -> None:
    r = saddle.solve([np.zeros((200, 200)), normal(200, 200)], rounds=2)
    assert r.status.tolist() == ["solved", "round limit"]
    assert "Solved 1 of 2 games" in str(r)


def test_verify() -> None:
    v = saddle.verify(PENALTY, row=np.array([0.5, 0.5]), column="1/4,3/4")
    assert [v.lower, v.upper, v.row_guarantee, v.row_exploitability] == pytest.approx([1.5, 1.75, 1.5, 0.25])
    assert v.column_best_reply["labels"] == ["2"]
    v = saddle.verify(CHART, column=pd.Series({"C": 0.5, "B": 0.25, "A": 0.25}))
    assert (v.lower, v.upper, v.row, v.column["C"]) == (-np.inf, pytest.approx(0.5), None, 0.5)
    assert saddle.verify(PENALTY, profile=saddle.solve(PENALTY), tol=1e-9).shortfall is None
    with pytest.warns(saddle.Inaccurate, match="above --tol"):
        assert saddle.verify(PENALTY, row=[1, 0], column=[1, 0], tol=1e-9).gap == pytest.approx(3)
    with pytest.raises(ValueError, match="--row"):
        saddle.verify(PENALTY, row=[1, 1])


@pytest.mark.filterwarnings("ignore::saddle.Note")
def test_rank() -> None:
    assert saddle.rank(CHART).weights.to_dict() == pytest.approx({"A": 0.25, "B": 0.25, "C": 0.5})
    assert saddle.rank(CHART.mask(np.eye(3, dtype=bool)).to_numpy()).weights == pytest.approx({"1": 0.25, "2": 0.25, "3": 0.5})
    r = saddle.rank(pd.DataFrame({"maths": [90, 10, 20], "prose": [10, 90, 20]}, [7, 8, 9]), tasks="columns")
    assert r.ratings.idxmin() == 9
    assert r.tasks.weight.to_dict() == pytest.approx({"maths": 0.5, "prose": 0.5})
    log = [{"winner": a, "loser": b} for a, b in [("Ann", "Bo"), ("Bo", "Cy"), ("Cy", "Ann")] * 20]
    for form in log, pd.DataFrame(log), pd.DataFrame(log * 2)[::2]:
        assert dict(saddle.rank(form, resamples=0).weights) == pytest.approx(dict.fromkeys(["Ann", "Bo", "Cy"], 1 / 3))


def test_compare() -> None:
    c = saddle.compare(PENALTY, methods=["omwu", "mwu"], rounds=1e3, step=0.1)
    assert [(run["name"], run["step"]) for run in c.runs] == [("omwu", 0.1), ("mwu", 0.1)]
    last = c.to_frame().query("round == 1000").set_index("name").gap_last
    assert last["omwu"] < last["mwu"] / 10
    assert c.summary.splitlines()[0] in str(c)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/how-to/python.md"])
def test_the_manual(page: str, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(Path(__file__).parents[2])
    found = doctest.testfile(page, module_relative=False, encoding="utf-8", optionflags=doctest.ELLIPSIS)
    assert found.attempted > 0
    assert not found.failed


def test_booleans_are_exact() -> None:
    assert saddle.solve([[True, False], [False, True]], exact=True).exact.value == Fraction(1, 2)


def test_a_view_past_the_limit_is_not_sent(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr("saddle._worker.ask", lambda *_: pytest.fail("it would fill the memory"))
    for options in {}, {"gaps": True}:
        with pytest.raises(ValueError, match="more than 2³⁰"):
            saddle.solve(np.broadcast_to(1.0, (2**15, 2**15 + 1)), **options)
