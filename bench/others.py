"""More families of matrix games, each hard for some method. Run this file to race on them."""

import sys

import numpy as np

from race import race


def cauchy(n, rng):
    """Heavy tails: a few payoffs are a million times the usual one."""
    return rng.standard_cauchy((n, n))


def full(n, rng):
    """Hide and seek with noise: every strategy is played."""
    return np.diag(rng.uniform(1, 2, n)) + rng.standard_normal((n, n)) * 0.1 / n**0.5


def zeros(n, rng):
    """Stored dense, with about 2% of the payoffs not 0."""
    return rng.standard_normal((n, n)) * (rng.random((n, n)) < max(0.02, 15 / n))


def wide(n, rng):
    return rng.random((max(n // 30, 2), 30 * n))


def copies(n, rng):
    """Each strategy comes in five versions that differ by a millionth."""
    base = rng.standard_normal((n // 5, n // 5))
    return base[np.ix_(rng.integers(n // 5, size=n), rng.integers(n // 5, size=n))] + 1e-6 * rng.standard_normal((n, n))


def kernel(n, rng):
    """Search on a line with a Gaussian sensor: smooth and very ill-conditioned."""
    p, q = np.sort(rng.random(n)), np.sort(rng.random(n))
    return np.exp(-((p[:, None] - q) / 0.05) ** 2)


def forbidden(n, rng):
    """A few cells hold -1e9 to rule them out."""
    return np.where(rng.random((n, n)) < 0.5 / n, -1e9, rng.random((n, n)))


def tournament(n, rng):
    """Symmetric, with wins and losses only."""
    upper = np.triu(rng.choice([-1.0, 1.0], (n, n)), 1)
    return upper - upper.T


def auction(n, rng):
    """An all-pay auction on a grid of bids: triangular, with a wide support."""
    bid = np.linspace(0, 1, n)
    return rng.uniform(0.3, 0.5) * np.sign(bid[:, None] - bid) - bid[:, None] + rng.uniform(0.8, 1.2) * bid


def spiked(n, rng):
    """One factor and a little noise: a wide support, behind a singular value that dwarfs the rest."""
    return np.outer(rng.standard_normal(n), rng.standard_normal(n)) + 0.01 * rng.standard_normal((n, n))


def disc(n, rng):
    """Exact win rates of agents whose styles form a cycle: smooth, and all but singular."""
    p, q = rng.standard_normal((2, n))
    return 1 / (1 + np.exp(np.outer(q, p) - np.outer(p, q)))


FAMILIES = {f.__name__: f for f in (cauchy, full, zeros, wide, copies, kernel, forbidden, tournament, auction, spiked, disc)}

if __name__ == "__main__":
    sys.exit(bool(race(FAMILIES)[2]))
