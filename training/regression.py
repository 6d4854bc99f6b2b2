"""Logistic regression on hashed terms, starting from priors."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

from feedspiders.article.auto.arrays import Array
from feedspiders.article.auto.words import SLOTS, slots_of
from training.priors import Prior

_MOST_STEPS = 60


@dataclass
class Regression:
    """`terms` has a column for each slot. `shape` holds what else is known, which no term gets credit for."""

    terms: sparse.csr_array
    shape: Array
    priors: Sequence[Prior]
    penalty: float

    def fit(self, slots: Array, targets: Array, weights: Array) -> Array:
        """A weight for every slot: a share of each prior, and for those in `slots` a part of their own."""
        priors = np.zeros((SLOTS, len(self.priors)))
        for column, prior in enumerate(self.priors):
            priors[slots_of(list(prior)), column] = list(prior.values())
        table = sparse.hstack([self.terms[:, slots], self.terms @ priors, self.shape], "csr")
        own, shares, _ = np.split(self._solve(table, targets, weights), [len(slots), len(slots) + len(self.priors)])
        result: Array = priors @ shares
        result[slots] += own
        return result.round(2)

    def _solve(self, table: sparse.csr_array, targets: Array, weights: Array) -> Array:
        def loss(coefficients: Array) -> tuple[float, Array]:
            scores, pull = table @ coefficients, self.penalty * coefficients
            value = weights @ (np.logaddexp(0, scores) - targets * scores) + pull @ coefficients / 2
            return value, table.T @ (weights * (expit(scores) - targets)) + pull

        best = minimize(loss, np.zeros(table.shape[1]), jac=True, method="L-BFGS-B", options={"maxiter": _MOST_STEPS})
        return np.asarray(best.x)
