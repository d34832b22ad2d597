"""`fit` against the exact oracle where hazards meet, as they do in real tables."""

from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import event, given, settings
from hypothesis import strategies as st
from numpy.linalg import LinAlgError

import lsqref
import oracle
from lsqref._numerics import blocks
from lsqref._solver.step4_wild_row import typical
from lsqref._solver.step6_polish import product
from tables import Table, constant, faults, tables, unsettled, with_strong_ridge
from tables import interval as times
from tolerance import EPS

IRIS, SPECIES = lsqref.datasets.iris()


def check(X, labels, s=None, ridge=0):
    """The model of X as float64 stores it, which must be right."""
    model = lsqref.fit(np.asarray(X, float), labels, sample_weight=s, ridge=ridge)
    assert not faults(model, X, labels, s, ridge)
    return model


def smallest_blocks(N, width, least=1):
    return (slice(n, n + least) for n in range(0, N, least))


@settings(max_examples=5 * settings.default.max_examples)
@given(tables | with_strong_ridge(5, 16), st.sampled_from([blocks, smallest_blocks]))
def test_mixed_hazards(table, cut):
    X, labels, s = table.make()
    try:
        with patch("lsqref._solver.step1_sum.blocks", cut):  # small tables are one block otherwise
            check(X, labels, s, table.ridge)
    except LinAlgError as error:
        event("refused")
        assert "float64" in str(error) and unsettled(X, labels, s, table.ridge)


def interval(rng, span, longest, per_second=1):
    start, duration = 1_700_000_000 + rng.integers(span, size=200), rng.integers(1, longest, 200)
    return oracle.exact(np.c_[start, duration, start + duration]) * per_second


@pytest.mark.parametrize("ridge", [0, 1e-6])
def test_an_interval_in_nanoseconds_beside_the_deciding_feature(ridge):
    rng = np.random.default_rng(0)
    X, g = interval(rng, 3e7, 601, 10**9), rng.normal(size=200)
    X = np.c_[X, g]
    assert np.mean(check(X, g > 0, ridge=ridge).predict(X.astype(float)) == (g > 0)) > 0.9


def test_a_short_duration_shares_its_weight():
    X = interval(np.random.default_rng(0), 1e8, 10)
    w = check(X, X[:, 1] > 5).weights[1:, 0]
    assert abs(w / w[1] - [-1 / 2, 1, 1 / 2]).max() < 1e-6


@pytest.mark.parametrize(
    "x",
    [
        np.arange(20240302, 20240317, 2).astype(np.float32),
        np.arange(2015, 2025).astype(np.float16),
        17 * 10**17 + 1024 * np.arange(20),
    ],
    ids=lambda x: x.dtype.name,
)
def test_a_column_that_varies_in_its_last_bits_is_kept(x):
    upper = np.arange(len(x)) >= len(x) / 2
    model = lsqref.fit(x[:, None], upper)
    assert model.rank == 2 and np.array_equal(model.predict(x[:, None]), upper)


@pytest.mark.parametrize("dtype", ["f2", "f4", "u1", "longdouble"])
def test_the_dtype_changes_nothing(dtype):
    X, labels = np.random.default_rng(0).integers(256, size=(101, 100)), np.arange(101) % 3
    model = lsqref.fit(X.astype(dtype), labels)
    assert model.rank == 101 and np.array_equal(model.weights, lsqref.fit(1.0 * X, labels).weights)


def test_a_huge_offset_beside_many_columns():
    rng = np.random.default_rng(0)
    X = np.c_[rng.integers(1024, size=2000), rng.normal(size=(2000, 99))]
    moved, labels = X + 2.0**52 * np.eye(100)[0], X[:, 0] > 511
    Y = lsqref.fit(moved, labels).outputs(moved)
    assert abs(Y - lsqref.fit(X, labels).outputs(X)).max() < 1e-8


def test_weights_that_halve_every_three_days():
    rng, day = np.random.default_rng(0), np.arange(365)
    X = np.c_[rng.normal(size=365), np.eye(4)[day * 4 // 365]]
    model = check(X, X[:, 0] + rng.normal(size=365) > 0, 0.5 ** (day[::-1] / 3))
    assert abs(model.outputs(X)).max() < 2


def test_light_rows_beside_heavy_twins_that_disagree():
    rng = np.random.default_rng(0)
    X, s = rng.normal(size=(8, 4)), np.r_[1, 0.3, 0.7, np.full(5, 1e-12)]
    X[1] = X[0]
    check(X, np.arange(8) % 3, s)


def test_heavy_rows_do_not_hide_a_column_under_its_offset():
    X = np.c_[2.0**52 + 100 * np.arange(20), np.arange(20) % 3]
    assert check(X, np.arange(20) > 9, np.r_[1e12, np.ones(19)]).rank == 3


@pytest.mark.parametrize(("units", "counts"), [(1, False), (3, True)])
@pytest.mark.parametrize("beside", [0, 32, 2**20])
def test_the_rank_rule_at_its_threshold(units, counts, beside):
    # At 2⁵² the noise is 2 for each entry. One direction has entries of 1 or of 3.
    wave, other = np.resize([1, -1], 45), np.resize([0, 1, -1], 45)
    X = np.c_[wave, 2.0**52 + beside * wave + units * other]
    assert lsqref.fit(X, np.arange(45) % 3).rank == 2 + counts


def wild(value, columns=slice(None), X=IRIS):
    X = X.copy()
    X[7, columns] = value
    return X


@pytest.mark.parametrize(
    "X", [wild(np.float32(99999999)), wild(9.97e36, 2), np.tile(wild(9.97e36, 2), 2)]
)
def test_a_wild_row_is_fitted_if_float64_can(X):
    assert check(X, SPECIES).rank == 5


@pytest.mark.parametrize("ridge", [0, 1])
@pytest.mark.parametrize(
    "X",
    [
        wild(1e20),
        wild(1e200),
        wild(9.97e36, [1, 2]),
        np.c_[wild(9.97e36, 2), np.arange(150) == 7],
        wild(9.97e36, [1, 2], np.random.default_rng(0).normal(size=(150, 200))),
    ],
    ids=["all columns", "huge", "two columns", "beside its flag", "wide"],
)
def test_a_wild_row_is_named_if_float64_cannot(X, ridge):
    with pytest.raises(LinAlgError, match="row 7 "):
        lsqref.fit(X, SPECIES, ridge=ridge)
    without = lsqref.fit(np.delete(X, 7, 0), np.delete(SPECIES, 7), ridge=ridge)
    ignored = lsqref.fit(X, SPECIES, sample_weight=np.arange(150) != 7, ridge=ridge)
    assert abs(ignored.weights - without.weights).max() < 1e-8


ORDINARY = {
    "normal": lambda rng: rng.normal(size=(200, 2)),
    "rare dummies": lambda rng: 1.0 * (rng.random((200, 2)) < 0.04),
    "one entry each": lambda rng: np.eye(200, 2)[::-1],
    "spread widely": lambda rng: rng.lognormal(0, 10, (200, 2)),
}


@pytest.mark.parametrize("code", [1e15, 9.97e36])
@pytest.mark.parametrize("rows", [1, 10, 100, 150])
@pytest.mark.parametrize("name", ORDINARY)
def test_a_code_in_two_columns_is_never_silent(name, rows, code):
    X, labels = ORDINARY[name](np.random.default_rng(0)), np.arange(200) % 3
    X[:rows] = code * X.max()
    with pytest.raises(LinAlgError, match="row 0 |three digits"):
        lsqref.fit(X, labels)


def test_a_code_is_found_beside_a_column_that_is_otherwise_zero():
    with pytest.raises(LinAlgError, match="row 0 "):
        lsqref.fit([[1e30, 1e30, 0]] * 4 + [[0, 0, 1], [1, 0, 0]], [0, 1] * 3, ridge=1)


@pytest.mark.parametrize("ridge", [0, 1])
def test_a_code_is_found_though_the_rank_without_it_is_the_same(ridge):
    X = [[1e30, 1e30, x] for x in (1, 2, 5, 1e7)] + [[9, 1, 1], [1, 2, 2]]
    with pytest.raises(LinAlgError, match="so large that"):
        lsqref.fit(X, [0, 1] * 3, ridge=ridge)


def test_a_code_that_was_scaled_to_one_is_refused_too():
    with pytest.raises(LinAlgError, match="row 7 "):
        lsqref.fit(wild(9.97e36, [1, 2]) / [1, 9.97e36, 9.97e36, 1], SPECIES)


@pytest.mark.parametrize("copies", [1000, 10_000])
def test_equal_rows_that_round_alike_leave_no_stray_slopes(copies):
    X, labels = 0.1 * np.array([[1, 0, 0], [1, 1, 0], [0, 0, 1]])[[0, 1, 2, 1, 2, 0]], [0, 1] * 3
    for ridge in 10.0 ** np.arange(-14, -8, 0.5):
        model = lsqref.fit(np.repeat(X, copies, 0), np.repeat(labels, copies), ridge=copies * ridge)
        assert not faults(model, X, labels, ridge=ridge)


def test_columns_dependent_to_thirteen_digits_are_named():
    X = np.c_[IRIS, IRIS[:, 1] + 1e-13 * np.sin(np.arange(150))]
    check(X, SPECIES)  # the fit makes little use of that direction
    X[:, 4] = IRIS[:, 1] + 1e-13 * (SPECIES == "versicolor")
    with pytest.raises(LinAlgError, match=r"columns \[1, 4\].*three digits"):
        lsqref.fit(X, SPECIES)
    check(X, SPECIES, ridge=1e-6)


def test_bell_shaped_features_are_not_taken_for_wild_rows():
    x = np.random.default_rng(0).uniform(0, 30, (60, 1))
    X = np.exp(-((x - np.linspace(0, 30, 90)) ** 2))
    Z, T = X - X.mean(axis=0), np.eye(2)[(x[:, 0] // 5 % 2).astype(int)]
    W = np.linalg.solve(Z.T @ Z + 1e-3 * np.eye(90), Z.T @ T)
    assert abs(lsqref.fit(X, T[:, 1], ridge=1e-3).weights[1:] - W).max() < 1e-8


def test_a_zero_among_timestamps_does_not_hide_their_difference():
    rng = np.random.default_rng(0)
    X = 1.7e18 + 256 * rng.integers(10**6, size=(3000, 1)) + 8192 * rng.integers(2, size=(3000, 2))
    X[99:102] = 0  # one of these rows is in the sample that chooses the shift
    with pytest.raises(LinAlgError, match="three digits"):  # at the zeros, the weights cancel
        lsqref.fit(X, X[:, 0] > X[:, 1])


@pytest.mark.parametrize("unit", [1e-9, 1e9])
def test_a_wild_row_is_found_in_any_unit(unit):
    with pytest.raises(LinAlgError, match="row 7 "):
        lsqref.fit(unit * wild(1e16), SPECIES)


def test_uneven_weights_in_extreme_units():
    rng = np.random.default_rng(0)
    check(2.0**500 * rng.normal(size=(8, 4)), np.arange(8) % 3, 10.0 ** -np.r_[0, 0, 1, 8:13])


@pytest.mark.parametrize("unit", [2.0**-20, 2.0**20])
def test_a_noisy_column_does_not_pass_its_noise_to_a_near_pair(unit):
    rng = np.random.default_rng(0)
    coarse, fine = rng.integers(100, size=40), rng.normal(size=40)
    X = np.c_[2.0**52 + coarse, coarse / 1e2 + fine, (coarse / 1e2 + fine + 1e-6 * rng.random(40))]
    assert check(unit * X, np.arange(40) % 3).rank == 4


@pytest.mark.parametrize("unit", [2.0**-20, 2.0**20])
def test_two_noisy_columns_that_differ_by_rounding_are_one(unit):
    rng = np.random.default_rng(0)
    first = 2.0**52 + rng.integers(24, size=40)
    X = unit * np.c_[first, first + rng.integers(-2, 3, size=40)]
    assert lsqref.fit(X, np.arange(40) % 3).rank == 2


def test_the_allowance_for_our_own_arithmetic():
    a, k = np.array([-1, -1, 1, 1]), np.array([0, 1, 0, 1])
    assert [lsqref.fit(np.c_[a * u, a * u + k], k).rank for u in (1e12, 1e14)] == [3, 2]


@pytest.mark.parametrize(
    ("sizes", "expected"),
    [
        ([0, 0, 2, 3, 5, 1e30], 5),  # zeros aside, the median
        ([2, 3, 5, 1e15, 1e15, 1e15, 1e15], 3),  # a code in most rows
        ([1e-16, 2, 3, 5], 3),  # the rounding of a zero
        ([1e-30, 2e-30, 3e-30, 4e-30, 1, 1, 1, 1, 1], 3e-30),  # a code, scaled to one
        ([1e-30, 2e-30, 3e-30, 1, 1, 1, 1], np.inf),  # too few to tell from a tail
        (10.0 ** -np.arange(40), np.inf),  # a tail
        (1.5 * 10.0 ** -np.arange(39), 1.5e-19),  # but of no probability
    ],
)
def test_the_typical_size_of_a_column(sizes, expected):
    assert typical(np.array(sizes, float)) == pytest.approx(expected, rel=1e-9, abs=0)


@pytest.mark.parametrize("ridge", [0, 1e-11])
def test_a_column_in_extreme_units_of_a_wide_table(ridge):
    X = np.random.default_rng(0).normal(size=(4, 9))
    X[:, 0] *= 2.0**-400
    check(X, [0, 1, 2, 0], ridge=ridge)


def test_a_small_ridge_does_not_fit_the_rounding_of_stored_times():
    X, labels, _ = Table([times, constant], 1389559217, "many", "equal", "row", 0).make()
    check(X, labels, ridge=4e-13)


def test_rows_of_no_weight_do_not_hide_a_code():
    ignored = np.outer(np.repeat([1e40, 1e60], [200, 400]), np.ones(4))
    X = np.r_[wild(9.97e36, [1, 2]), ignored]
    with pytest.raises(LinAlgError, match="row 7 "):
        lsqref.fit(X, np.tile(SPECIES, 5), sample_weight=np.arange(750) < 150)


@pytest.mark.parametrize("weighted", [False, True])
def test_many_blocks_of_many_features_are_polished(weighted):
    rng, labels = np.random.default_rng(0), np.arange(4000) % 3
    X, s = rng.integers(-99, 100, (4000, 300)) * 1.0, 1.0 + weighted * np.arange(4000)
    near = np.c_[X[:, :-1], X[:, 0] + X[:, -1] / 2**27]  # the same span, with κ near 1e8
    model, easy = (lsqref.fit(A, labels, sample_weight=s if weighted else None) for A in (near, X))
    assert abs(model.outputs(near) - easy.outputs(X)).max() < 100 * EPS * 2**28


def test_a_product_that_cancels_keeps_five_more_digits_in_any_units():
    A, units = np.random.default_rng(0).normal(size=(3, 40)), np.array([1e-9, 1, 1e9])
    B = np.linalg.svd(A)[2][-3:].T * units  # orthogonal to the rows of A, but for rounding
    A = units[:, None] * A
    error = oracle.exact(product(A, B)) - oracle.exact(A) @ oracle.exact(B)
    # Only the rests are rounded, and each is at most 2⁻¹⁸ of its row's or column's largest entry.
    size = 2 * len(B) * np.outer(abs(A).max(axis=1), abs(B).max(axis=0))
    assert (abs(error) < 2.0**-18 * EPS * size).all()
