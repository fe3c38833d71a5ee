import numpy as np
import pytest
from scipy.stats import nbinom, poisson

from dockcast_models.forecast.intervals import HIGH, LOW, POISSON, NegativeBinomial

MEANS = np.array([0, 0.05, 0.5, 2, 10, 60], np.float32)


@pytest.mark.parametrize("level", [LOW, HIGH])
def test_quantiles_are_those_of_the_distribution(level):
    assert POISSON.quantile(MEANS, level) == pytest.approx(poisson.ppf(level, MEANS), rel=0.02)
    means = MEANS[1:]
    chance = 1 / (1.5 + 0.2 * means)
    exact = nbinom.ppf(level, means * chance / (1 - chance), chance)
    assert NegativeBinomial(0.5, 0.2).quantile(means, level) == pytest.approx(exact, rel=0.04)


def test_the_spread_is_recovered_from_counts():
    random = np.random.default_rng(0)
    means = random.lognormal(0.5, 1.2, 8_000)
    excess = 0.8 + 0.1 * means
    found = NegativeBinomial.fit(means, random.negative_binomial(means / excess, 1 / (1 + excess)))
    assert (found.groups, found.swings) == pytest.approx((0.8, 0.1), rel=0.3)
