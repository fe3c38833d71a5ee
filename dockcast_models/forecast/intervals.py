"""Prediction intervals for counts that vary more than a Poisson's would."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import gammaln, nbdtrik

from dockcast.features.cube import Floats

LOW, HIGH = 0.1, 0.9

# Quantiles are worked out for these means, 1% apart, and looked up for the rest.
_LOG_MEANS = np.arange(np.log(1e-3), np.log(2e4), 0.01)


@dataclass(frozen=True)
class NegativeBinomial:
    """A negative binomial with variance `mean * (1 + groups + swings * mean)`."""

    # People who ride together.
    groups: float = 0.5
    # What moves a whole hour at once: weather, events.
    swings: float = 0.2

    @classmethod
    def fit(cls, means: Floats, counts: Floats) -> "NegativeBinomial":
        """Maximum likelihood by grid search, on an even sample of the counts."""
        step = len(means) // 20_000 + 1
        sample = np.maximum(means[::step].astype(np.float64), 1e-3), counts[::step]
        grid = [
            cls(float(groups), float(swings))
            for groups in np.geomspace(0.02, 2.5, 14)
            for swings in np.geomspace(0.01, 1.2, 12)
        ]
        return max(grid, key=lambda spread: spread._log_likelihood(*sample))

    def quantile(self, means: Floats, level: float) -> NDArray[np.int32]:
        size, chance = self._parameters(np.exp(_LOG_MEANS))
        table = np.where(chance**size >= level, 0, np.ceil(nbdtrik(level, size, chance)))
        at = np.searchsorted(_LOG_MEANS, np.log(np.maximum(means, 1e-9)))
        return np.asarray(table.take(at, mode="clip"), np.int32)

    def _parameters(
        self, means: NDArray[np.float64]
    ) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        excess = self.groups + self.swings * means
        return means / excess, 1 / (1 + excess)

    def _log_likelihood(self, means: NDArray[np.float64], counts: Floats) -> float:
        size, chance = self._parameters(means)
        ways = gammaln(counts + size) - gammaln(size)
        return float(np.sum(ways + size * np.log(chance) + counts * np.log1p(-chance)))


POISSON = NegativeBinomial(groups=1e-4, swings=0)
