"""`fit` on features that other models made: right, and with a ridge by the short route."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.linalg import LinAlgError
from sklearn.datasets import load_wine, make_moons
from sklearn.decomposition import PCA
from sklearn.kernel_approximation import RBFSampler
from sklearn.mixture import GaussianMixture
from sklearn.naive_bayes import GaussianNB

import lsqref
import oracle
from features import KINDS, digits, made_by, overconfident, smooth_kernel, truth
from lsqref import _solver, equations
from tables import WEIGHTS, faults, trace, unsettled
from tolerance import EPS

seeds = st.integers(0, 2**32 - 1)
shapes = st.tuples(st.integers(3, 12), st.integers(2, 10))
weights = st.sampled_from(["equal", *WEIGHTS])
fewer = settings(max_examples=settings.default.max_examples // 4)
every_kind = pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)


def made_dependent(X):
    """Rule 3: a column that earlier ones give to within our allowance may count as their sum."""
    X, (N, D) = X.copy(), X.shape
    for d in range(1, D):
        earlier, x = oracle.with_ones(X[:, :d]), X[:, [d]]
        nearest = earlier @ oracle.pinv_fit(earlier, x)
        gap, length = (np.linalg.norm((x - to).astype(float)) for to in (nearest, x.sum() / N))
        if gap <= (32 * np.sqrt(D) + np.sqrt(N)) * EPS * length:
            X[:, [d]] = nearest
    return X


def judge(kind, seed, shape, weighting, ridge_for):
    X, labels = made_by(kind, *shape, seed)
    s = WEIGHTS[weighting](np.random.default_rng(seed), len(X))
    problem = truth(kind, X), labels % 3, s, ridge_for(X, s)
    try:
        model = lsqref.fit(X, labels % 3, sample_weight=s, ridge=problem[-1])
    except LinAlgError:
        assert unsettled(*problem)
    else:
        if faults(model, *problem):
            exact, counted = problem[0], slice(None) if s is None else s > 0
            exact[counted] = made_dependent(exact[counted])
            assert not faults(model, exact, *problem[1:])


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind is not overconfident])
@settings(max_examples=settings.default.max_examples // 2)
@given(seeds, shapes, weights, st.just(np.inf) | st.floats(4, 16))
def test_with_no_ridge_or_one_on_either_side_of_the_threshold(kind, seed, shape, weighting, power):
    judge(kind, seed, shape, weighting, lambda X, s: trace(X, s) / 10**power)


def test_three_rows_in_line_to_fifteen_digits_count_as_in_line():
    X, labels = oracle.exact([[-1, 1 - 2**-23], [1, -1], [-1 - 2**-23, 1]]), [0, 0, 1]
    model = lsqref.fit(X.astype(float), labels)
    assert faults(model, X, labels) and not faults(model, made_dependent(X), labels)
    X[2, 1] += oracle.exact(2.0**-43)
    assert (made_dependent(X) == X).all()


@fewer
@given(seeds, shapes, weights, st.floats(4, 11))
def test_a_ridge_settles_overconfident_probabilities(seed, shape, weighting, power):
    # Terms below the rounding of their sum have no one truth, until a ridge swamps that rounding.
    def ridge_for(X, s):
        return (len(X) if s is None else s.sum()) / 10**power

    judge(overconfident, seed, shape, weighting, ridge_for)


@every_kind
@pytest.mark.parametrize("shape", [(400, 100), (100, 100), (60, 400)])
def test_the_ridge_earns_the_short_route(monkeypatch, kind, shape):
    X, labels = made_by(kind, *shape)
    X[1], X[:, 1] = X[0], X[:, 0]
    for s, share in [(None, 1e-4), (None, 1e-12), (np.arange(len(X)) % 3 / 2, 1e-12)]:
        ridge = share * trace(X, s)
        with monkeypatch.context() as short:
            short.delattr(_solver, "reduce")
            model = lsqref.fit(X, labels, sample_weight=s, ridge=ridge)
        W_aug = equations.solve_centred(X, model.classes == labels[:, None], s, ridge)
        counted = slice(None) if s is None else s > 0
        assert abs(model.outputs(X) - equations.augment(X) @ W_aug)[counted].max() < 1e-8
        assert abs(model.weights - W_aug)[1:].max() < 1e-2 * abs(W_aug[1:]).max()


@pytest.mark.parametrize("offset", [0, 1e3])
def test_the_short_route_corrects_from_many_blocks(monkeypatch, offset):
    X, labels = made_by(smooth_kernel, 20, 12)
    X, s, many = X + offset, 1 + np.arange(20) % 2, np.repeat(np.arange(20), 2000)
    monkeypatch.delattr(_solver, "reduce")
    ridge = 1e-11 * trace(X, s) * (1 + offset)
    model = lsqref.fit(X[many], labels[many], sample_weight=s[many], ridge=2000 * ridge)
    exact = oracle.centred_fit(X, oracle.targets(labels), s, ridge)
    assert abs(model.outputs(X) - oracle.with_ones(X) @ exact).max() < 1e-8


def best_outputs(P, labels):
    """By numpy, from all columns but the last, which the others determine."""
    X_aug = equations.augment(P[:, :-1])
    return X_aug @ np.linalg.lstsq(X_aug, np.unique(labels) == labels[:, None], rcond=None)[0]


def test_the_probabilities_of_a_mixture():
    X, species = lsqref.datasets.iris()
    P = GaussianMixture(10, random_state=0).fit(X).predict_proba(X)
    for order in np.random.default_rng(0).permuted(np.tile(range(150), (30, 1)), axis=1):
        model = lsqref.fit(P[order], species[order])
        assert model.rank == 10 and abs(model.outputs(P) - best_outputs(P, species)).max() < 1e-8


def test_the_probabilities_of_naive_bayes_in_any_order():
    X, wines = load_wine(return_X_y=True)
    P = GaussianNB().fit(X, wines).predict_proba(X)
    for order in np.random.default_rng(0).permuted(np.tile(range(178), (100, 1)), axis=1):
        model = lsqref.fit(P[order], wines[order])
        assert model.rank == 3 and abs(model.outputs(P) - best_outputs(P, wines)).max() < 1e-8


@fewer
@given(seeds)
def test_overconfident_probabilities(seed):
    P, labels = made_by(overconfident, 200, 3, seed)
    model = lsqref.fit(P, labels)
    assert model.rank == 3 and abs(model.outputs(P) - best_outputs(P, labels)).max() < 1e-8


def test_a_component_of_rounding_is_fitted_but_not_applied():
    images, labels = digits()
    pca = PCA()
    X, new = pca.fit_transform(images[:100]), pca.transform(images[100:])
    model = lsqref.fit(X, labels[:100])
    for method in model.outputs, model.predict:
        with pytest.raises(ValueError, match="an output passes 1e.09") as refusal:
            method(new)
        n, d = map(int, re.search(r"row (\d+), column (\d+)", str(refusal.value)).groups())
        assert abs(X[:, d]).max() < 1e-10 < abs(new[n, d])
    real = abs(X).max(axis=0) > 1e-10  # both remedies work, and agree
    dropped = lsqref.fit(X[:, real], labels[:100]).outputs(new[:, real])
    assert abs(lsqref.fit(X, labels[:100], ridge=1e-6).outputs(new) - dropped).max() < 0.01


@pytest.mark.parametrize("K", [2, 3])
def test_a_far_row_is_named_in_any_block(K):
    model, X = lsqref.fit(np.eye(K), range(K)), np.zeros((100_000, K))
    X[70_000, 1] = 1e8
    assert model.outputs(X).max() > 1e7 and model.predict(X)[70_000] == 1
    X[70_000, 1] = 1e10
    for method in model.outputs, model.predict:
        with pytest.raises(ValueError, match="1e.10 in row 70000, column 1,"):
            method(X)


@pytest.mark.parametrize(("unit", "weight"), [(1, None), (1e-20, None), (1e6, 1e12)])
def test_a_refusal_begins_with_a_ridge_that_works(unit, weight):
    X, labels = make_moons(400, noise=0.2, random_state=0)
    X = unit * RBFSampler(gamma="scale", random_state=0).fit_transform(X)
    s = weight and np.full(400, weight)
    beside = np.c_[X, 1e9 * unit * np.sin(np.arange(400))]  # a sound column must not set the ridge
    with pytest.raises(LinAlgError, match=r"^use ridge=\S+ or more: X has \d+ columns ") as refusal:
        lsqref.fit(beside, labels, sample_weight=s)
    ridge = float(re.match(r"use ridge=(\S+)", str(refusal.value))[1])
    assert ridge < 1e-8 * trace(X, s)
    model = lsqref.fit(beside, labels, sample_weight=s, ridge=ridge)
    assert np.mean(model.predict(beside) == labels) > 0.95
