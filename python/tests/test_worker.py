"""The worker's life. Each test signals only processes that it started."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil
import pytest

import saddle
from saddle import _worker

pytestmark = [
    pytest.mark.skipif(sys.platform == "win32", reason="these use POSIX signals and fork"),
    pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning"),
]
GAMES = np.random.default_rng(1).standard_normal((40, 100, 100))
ENDLESS = {"method": "mwu", "rounds": 10**12}


def own_worker() -> psutil.Process:
    saddle.solve([[1]])
    return psutil.Process(_worker.current().process.popen.pid)


def eventually(holds: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + 20
    while not holds() and time.monotonic() < deadline:
        time.sleep(0.01)
    return holds()


def is_gone(process: psutil.Process) -> bool:
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def is_busy(process: psutil.Process) -> Callable[[], bool]:
    before = process.cpu_times().user
    return lambda: process.cpu_times().user > before + 0.05


def value(a: np.ndarray) -> float:
    return saddle.solve(a).value


def edited_value(solver: saddle.Solver) -> float:
    solver[0, 0] = 3
    return solver.solve().value


def test_more_threads_than_workers() -> None:
    with ThreadPoolExecutor(len(_worker._workers) + 4) as pool:
        assert list(pool.map(value, GAMES)) == saddle.solve(GAMES).value.tolist()
        solvers = [saddle.Solver([[4, 1], [1, 2 + k]]) for k in range(30)]
        list(pool.map(saddle.Solver.solve, solvers))
        assert list(pool.map(edited_value, solvers[::-1])) == pytest.approx([(5 + 3 * k) / (3 + k) for k in range(30)][::-1])


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_other_processes(method: str) -> None:
    worker, solver = own_worker(), saddle.Solver([[4, 1], [1, 2]])
    solver.solve()
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map(value, GAMES[:6]) == [value(a) for a in GAMES[:6]]
        assert pool.apply(edited_value, [solver]) == pytest.approx(5 / 3)
    assert solver.solve().value == pytest.approx(1.75)
    assert own_worker() == worker


def test_a_fork_while_another_thread_solves_and_a_worker_that_dies() -> None:
    with ThreadPoolExecutor(1) as pool:
        worker, solver = pool.submit(own_worker).result(), saddle.Solver([[4, 1], [1, 2]])
        pool.submit(solver.solve).result()
        busy, endless = is_busy(worker), pool.submit(saddle.solve, GAMES[0], **ENDLESS)
        try:
            assert eventually(busy)
            assert value([[2]]) == 2
            child = multiprocessing.get_context("fork").Process(target=lambda: os._exit(round(3 * edited_value(solver))))
            child.start()
            child.join(20)
            assert child.exitcode == 5
        finally:
            worker.kill()
        with pytest.raises(saddle.WorkerError, match="died"):
            endless.result(20)
        assert pool.submit(solver.solve).result().value == pytest.approx(1.75)


def test_a_worker_that_died_idle_is_replaced() -> None:
    worker, solver = own_worker(), saddle.Solver([[4, 1], [1, 2]])
    solver.solve()
    worker.kill()
    os.waitid(os.P_PID, worker.pid, os.WEXITED | os.WNOWAIT) if hasattr(os, "waitid") else time.sleep(1)
    assert edited_value(solver) == pytest.approx(5 / 3)


def test_ctrl_c() -> None:
    worker, solver = own_worker(), saddle.Solver([[4, 1], [1, 2]])
    solver.solve()
    busy, before = is_busy(worker), signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=lambda: (eventually(busy), signal.pthread_kill(threading.main_thread().ident, signal.SIGINT))).start()
    with pytest.raises(KeyboardInterrupt):
        saddle.solve(GAMES[0], **ENDLESS)
    signal.signal(signal.SIGINT, before)
    assert is_gone(worker)
    assert edited_value(solver) == pytest.approx(5 / 3)


@pytest.mark.parametrize("then", ["input()", f"saddle.solve(numpy.random.rand(200, 200), **{ENDLESS})"])
def test_no_worker_outlives_a_parent_that_is_killed(then: str) -> None:
    script = f"import numpy, saddle; saddle.solve([[1]]); print(flush=True); {then}"
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        try:
            parent.stdout.readline()
            (worker,) = psutil.Process(parent.pid).children()
            assert then == "input()" or eventually(is_busy(worker))
        finally:
            parent.kill()
    assert eventually(lambda: is_gone(worker))


def test_the_worker_holds_no_port_little_shared_memory_and_no_input() -> None:
    worker = own_worker()
    saddle.solve(np.zeros((2100, 2100)))
    assert saddle.solve(np.eye(100)).value == pytest.approx(0.01)  # in the mapping of a file that was emptied
    shared = os.fstat(_worker.current().process._shared)
    assert shared.st_nlink == 0
    assert shared.st_size < 100_000
    assert not worker.net_connections("all")
    with pytest.raises(ValueError, match="empty"):
        saddle.solve("/dev/stdin")


def test_import_starts_nothing_and_exit_is_quiet() -> None:
    script = """
import os, sys, saddle
assert not {"pandas", "scipy", "pyspiel"} & set(sys.modules)
assert not any(worker.process for worker in saddle._worker._workers)
print(saddle.Solver([[4, 1], [1, 2]]).solve().value)
"""
    done = subprocess.run([sys.executable, "-X", "dev", "-c", script], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("1.75\n", "")


@pytest.mark.parametrize("lack", ["os.close(0)", "vars(os).pop('memfd_create', None)"])
def test_shared_memory_without_standard_input_or_memfd(lack: str) -> None:
    script = f"import os, numpy, saddle; {lack}; print(round(saddle.solve(numpy.eye(100)).value, 9))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "0.01\n"
