"""Each function of `equations` is right, or it raises; and it raises only if it must."""

import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.linalg import LinAlgError

import hard_data
import lsqref
import oracle
from lsqref import equations
from lsqref._checks import answers
from lsqref.equations import augment, one_of_k
from tables import tables, trace, with_strong_ridge
from tolerance import LITERAL, PATH, slope_bound

X = np.array([[0.0, 1], [1, 3], [2, 0], [3, 5], [4, 1], [6, 2]])
LABELS = np.array([0, 0, 1, 1, 2, 1])
MODEL = lsqref.fit(X, LABELS)
T, Y = one_of_k(LABELS, 3), MODEL.outputs(X)
ALL_BUT = 1 - np.eye(6)[:4]  # row weights that leave one out, and keep every class

SOLVERS = {
    "normal equations": lambda X, T, s: equations.solve_normal_equations(*weighted(X, T, s)),
    "pseudo-inverse": lambda X, T, s: equations.solve_pseudoinverse(*weighted(X, T, s)),
    "centred": equations.solve_centred,
}
MILD = ["ordinary", "float32 at an offset of 1000", "uint8 pixels", "a wild row of weight 0"]
MILD += ["one column in units 1e7"]
DEPENDENT = ["a duplicate column", "x + 2 beside x", "a rounded sum", "a full set of dummies"]
DEPENDENT += ["a constant column of 0.1", "more features than rows"]
ANY_RANK = [*MILD, *DEPENDENT, "powers of x to degree 4", "nearly parallel columns"]
MUST_SOLVE = {
    "normal equations": [*MILD, "one column in units 1e12", "one column in units 1e-12"],
    "pseudo-inverse": ANY_RANK,
    "centred": [*ANY_RANK, "a timestamp near 1.7e9"],
}


def weighted(X, T, s):
    root_s = 1 if s is None else np.sqrt(s)[:, None]
    return root_s * augment(X), root_s * T


def holding(value, like):
    a = like.copy()
    a[4, 1] = value
    return a


@pytest.mark.parametrize("name", hard_data.KINDS)
@settings(max_examples=settings.default.max_examples // 8)
@given(st.integers(0, 2**32 - 1))
def test_literal_solvers_are_right_or_raise(name, seed):
    case, training = hard_data.case(name, seed, N=20), slice(-hard_data.NEW)
    for formula, solver in SOLVERS.items():
        try:
            W_aug = solver(case.X, one_of_k(case.labels, 3), case.s)
        except LinAlgError as error:
            assert "lsqref.fit" in str(error) and name not in MUST_SOLVE[formula]
        else:
            assert abs(augment(case.queries) @ W_aug - case.Y)[training].max() <= LITERAL


def answer(formula, *arguments):
    """What a formula returns, or None if it refuses as it should."""
    try:
        return formula(*arguments)
    except LinAlgError as error:
        assert str(error).startswith("the formula's answer failed its check: ")
        return None


def made(table):
    """The true X, what is stored of it, T, and the row weights."""
    X, labels, s = table.make()
    s = np.ones(len(labels)) if s is None else s * (s >= 1e-14 * s.max())
    return X, X.astype(float), oracle.targets(labels), s


def hat(X, s, ridge):
    return oracle.with_ones(X) @ oracle.centred_fit(X, oracle.eye(len(X)), s, ridge)


def left_out(H, T):
    h = H.diagonal()[:, None]
    return (H @ T - h * T) / (1 - h)


@given(tables)
def test_the_textbook_formulas_are_right_or_raise_on_mixed_tables(table):
    X, stored, T, _ = made(table)
    for solver in equations.solve_normal_equations, equations.solve_pseudoinverse:
        if (W_aug := answer(solver, augment(stored), T.astype(float))) is not None:
            exact = oracle.pinv_fit(oracle.with_ones(X), T)
            assert abs(augment(stored) @ W_aug - oracle.with_ones(X) @ exact).max() <= LITERAL
            assert (abs(W_aug - exact)[1:] <= slope_bound(X, exact)).all()


@given(tables)
def test_solve_centred_is_right_or_raises_on_mixed_tables(table):
    X, stored, T, s = made(table)
    W_aug = answer(equations.solve_centred, stored, T.astype(float), s, table.ridge)
    if W_aug is not None:
        exact = oracle.centred_fit(X, T, s, table.ridge)
        assert abs(augment(stored) @ W_aug - oracle.with_ones(X) @ exact)[s > 0].max() <= LITERAL
        assert (abs(W_aug - exact)[1:] <= slope_bound(X[s > 0], exact[1:])).all()


@given(tables)
def test_leverages_are_right_or_raise_on_mixed_tables(table):
    X, stored, _, s = made(table)
    if (h := answer(equations.leverages, stored, table.ridge, s)) is not None:
        exact = hat(X, s, table.ridge).diagonal()
        assert (abs(h - exact) <= LITERAL * (1 - exact) + 1e-10).all()


@given(with_strong_ridge(6, 11))
def test_the_path_is_right_or_raises_on_mixed_tables(table):
    _, X, T, s = made(table)
    L = answer(equations.leave_one_out_path, X, T.astype(float), [table.ridge], s)
    if L is not None:
        exact = left_out(hat(X, s, table.ridge), T)
        assert (abs(L[0] - exact) <= PATH * np.maximum(1, abs(exact).max(axis=1))[:, None]).all()


@pytest.mark.parametrize("wide", [False, True])
def test_the_path_takes_any_ridge_above_its_limit(wide):
    features = 1e6 + np.tile(X, 4 if wide else 1)
    least = 1e-9 * np.sum(features.var(axis=0)) * len(X)
    (L,) = equations.leave_one_out_path(features, T, [1.01 * least])
    refits = [lsqref.fit(features, LABELS, sample_weight=s, ridge=1.01 * least) for s in ALL_BUT]
    assert max(abs(m.outputs(features)[n] - L[n]).max() for n, m in enumerate(refits)) <= PATH
    with pytest.raises(LinAlgError, match=f"failed its check: a ridge up to {least:.1e}"):
        equations.leave_one_out_path(features, T, [1, 0.99 * least])


@pytest.mark.parametrize("D", [3, 9])
def test_the_path_near_its_limit_with_light_rows_and_a_huge_offset(D):
    X, s = 1e13 + np.random.default_rng(0).integers(9, size=(6, D)), np.arange(6) / 7
    ridge = 1e-8 * trace(X, s)
    (L,) = equations.leave_one_out_path(X, T, [ridge], s)
    assert abs(L - left_out(hat(X, s, ridge), oracle.exact(T))).max() <= PATH


EVERYDAY = {
    "dummies": lambda rng, N: np.eye(5)[np.arange(N) % 5],
    "constants": lambda rng, N: np.tile([0, 101.3], (N, 1)),
    "year and its square": lambda rng, N: rng.integers(1990, 2025, (N, 1)) ** [1, 2],
    "dates": lambda rng, N: 20240100 + 100 * rng.integers(12, size=N) + rng.integers(28, size=N),
    "Unix seconds": lambda rng, N: 1.7e9 + rng.integers(3e7, size=N),
    "Celsius and Kelvin": lambda rng, N: rng.normal(15, 5, (N, 1)) + [0, 273.15],
}


@pytest.mark.parametrize("N", [60, 20_000])
@pytest.mark.parametrize("name", EVERYDAY)
def test_everyday_columns_are_not_refused(name, N):
    rng, labels = np.random.default_rng(0), np.arange(N) % 3
    X, T = np.c_[EVERYDAY[name](rng, N), rng.normal(labels)], one_of_k(labels, 3)
    model = lsqref.fit(X, labels)
    for W_aug in equations.solve_pseudoinverse(augment(X), T), equations.solve_centred(X, T):
        assert abs(augment(X) @ W_aug - model.outputs(X)).max() <= LITERAL
    assert abs(equations.leverages(X).sum() - model.rank) <= LITERAL
    W_aug = equations.solve_centred(X, T, ridge=1)
    assert abs(augment(X) @ W_aug - lsqref.fit(X, labels, ridge=1).outputs(X)).max() <= LITERAL


@pytest.mark.parametrize("solver", SOLVERS.values(), ids=SOLVERS)
def test_rows_lost_beside_a_huge_one_are_refused(solver):
    with pytest.raises(LinAlgError, match="failed its check"):
        solver(np.r_[X[:5], [[9.97e36, 9.97e36]]], T, None)


@pytest.mark.parametrize("seed", range(10))
def test_a_column_lost_beside_a_huge_one_is_refused_under_a_ridge_too(seed):
    X = np.random.default_rng(seed).normal(size=(6, 2))
    X[seed % 6, 1] = 9.97e36
    assert answer(equations.solve_centred, X, T, None, 0.1) is None
    assert answer(equations.leverages, X, 0.1) is None


def test_a_slope_that_only_a_light_row_holds_is_not_lost():
    X = np.c_[1e13 * np.arange(6), np.arange(6) == 0]
    s, T = np.r_[1e-8, np.ones(5)], one_of_k(np.arange(6) % 2, 2)
    with pytest.raises(LinAlgError, match="failed its check"):
        equations.solve_centred(X, T, s, 0.1)


@pytest.mark.parametrize(
    ("formula", "spoil"),
    [
        (equations.solve_normal_equations, lambda W: W + 1e-5),
        (equations.solve_pseudoinverse, lambda W: W + 1e-5),
        (equations.solve_pseudoinverse, lambda W: W + [[0], [0.01], [0], [-0.01]]),
        (equations.solve_centred, lambda W: W + 1e-5),
        (equations.solve_centred, lambda W: W + [[0], [0.01], [0], [-0.01]]),
        (equations.leverages, lambda h: h + 1e-5),
    ],
)
def test_a_spoilt_answer_fails_its_check(formula, spoil):
    twin, s = np.c_[X, X[:, 0]], np.ones(6)  # so that wrong weights can give right outputs
    confirm, arguments = {
        "solve_normal_equations": (answers.only_minimiser, dict(X_aug=augment(X), T=T)),
        "solve_pseudoinverse": (answers.shortest_minimiser, dict(X_aug=augment(twin), T=T)),
        "solve_centred": (answers.centred_fit, dict(X=twin, T=T, s=s)),
        "leverages": (answers.leverages, dict(X=twin, s=s)),
    }[formula.__name__]
    right = formula(**arguments)
    assert confirm(lambda: right, **arguments) is right
    with pytest.raises(LinAlgError, match="failed its check"):
        confirm(lambda: spoil(right), **arguments)


@pytest.mark.parametrize("ridge", [0, 1])
@pytest.mark.parametrize("shape", [(50, 3000), (3000, 50)])
def test_no_matrix_is_square_in_the_larger_side(shape, ridge):
    X, T = np.random.default_rng(0).normal(size=shape), one_of_k(np.arange(shape[0]) % 2, 2)
    tracemalloc.start()
    equations.solve_centred(X, T, ridge=ridge), equations.leverages(X, ridge)
    equations.leave_one_out_path(X, T, [1])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 12 * X.nbytes  # one such matrix is 60 times X


@pytest.mark.parametrize("solver", SOLVERS.values(), ids=SOLVERS)
def test_a_column_lost_under_its_offset_is_refused(solver):
    with pytest.raises(LinAlgError, match="offset"):
        solver(2.0**52 + 7 * X, T, None)


def test_leverages_are_right_or_raise():
    exact = np.diag(oracle.with_ones(X) @ oracle.centred_fit(X, oracle.eye(6))).astype(float)
    for same_span in X, np.c_[X, X.sum(axis=1)], X * [1e4, 1] + 1e6, 2.0**52 + 7 * X:
        assert abs(equations.leverages(same_span) - exact).max() < 1e-9
    with pytest.raises(LinAlgError, match="offset"):
        equations.leverages(X * [1e17, 1])


def test_small_integers_do_not_wrap_around():
    big = np.array([[200, 100]], np.uint8)
    assert equations.class_discriminant(big[0], 1, big[0]) == 50_001
    assert equations.discriminants(big.T, big) == 50_000
    assert equations.sum_of_squares_error(big.T, big, big[:, :1]) == 49_800**2 / 2
    assert equations.error_gradient(big.T, big, big[:, :1]).tolist() == [[9_960_000], [4_980_000]]


def test_one_of_k_holds_only_its_result():
    tracemalloc.start()
    T = one_of_k(range(10), 10_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert np.array_equal(T, np.eye(10, 10_000)) and peak < 2 * T.nbytes


H = equations.leverages(X)
SEPARATED = np.c_[X, LABELS]
REFUSED = [
    *(
        (function, (MODEL.weights[:, :K], augment(X), bad), "T has shape")
        for function in [equations.sum_of_squares_error, equations.error_gradient]
        for K, bad in [(3, LABELS[:, None]), (3, T[0]), (1, LABELS), (3, T[:1])]
    ),
    (equations.decide, [holding(np.nan, Y)], "Y has nan in row 4"),
    (equations.decide, [Y.astype(str)], "Y holds text"),
    (equations.solve_centred, (X, T, -np.ones(6)), "has -1.0 in row 0"),
    (equations.solve_centred, (X, T, None, -1), "ridge must be"),
    (equations.solve_centred, (X, T[1:]), "X has 6 rows and T has 5"),
    (equations.leverages, (X, -1), "ridge must be"),
    (equations.leverages, [holding(np.inf, X)], "X has inf in row 4"),
    (equations.leverages, (X, 0, np.ones(5)), "has shape"),
    (equations.leave_one_out_path, (X, T, 1.0), "ridges must be a list"),
    (equations.leave_one_out_path, (X, T, [1, np.nan]), "ridge must be"),
    (equations.leave_one_out_path, (X, T, [1e12], [9e13, 1, 1, 1, 1, 1]), "all the weight"),
    (equations.leverages, (X / 1e5, 1e300, np.full(6, 1e308)), "failed its check"),
    (equations.leave_one_out_path, (X, T, [0]), "a ridge up to"),
    (equations.lda_scores, (Y, Y, T, H[:1]), "h has shape"),
    (equations.lda_scores, (Y, Y, T, np.ones(6)), "at leverage 1"),
    (equations.leave_one_out, (Y, LABELS[:, None], H), "T has shape"),
    (equations.leave_one_out, (Y, T, H[:1]), r"h has shape \(1,\), but Y has 6 rows"),
    (equations.leave_one_out, (Y, T, np.r_[H[:5], 1 - 1e-13]), "in row 5: at leverage 1"),
    (equations.leave_one_out, (Y[:3], T[:3], equations.leverages(X[:3])), "in row 0: at leverage"),
    (equations.lda_scores, (Y[:, :2], Y, T), "Y has 2 columns, but T has 3"),
    (equations.lda_scores, (Y, Y[1:], T), "T has shape"),
    (equations.lda_scores, (Y, Y, 2 * T - 1), "T must hold 1-of-K"),
    (equations.lda_scores, (Y, Y, one_of_k(LABELS % 2, 3)), "a row in every class"),
    (equations.lda_scores, (Y, Y[::-1], T), "Y_train must be the outputs"),
    (equations.lda_scores, (Y, lsqref.fit(SEPARATED, LABELS).outputs(SEPARATED), T), "singular"),
]


@pytest.mark.parametrize(("function", "arguments", "message"), REFUSED)
def test_refused_arguments(function, arguments, message):
    with pytest.raises((ValueError, TypeError), match=message):
        function(*arguments)


@pytest.mark.parametrize("indices", [[-1, 1], [1, 2], [0.0, 1.0], [[0], [1]], ["a"]])
def test_one_of_k_refuses_what_is_no_index(indices):
    with pytest.raises(ValueError, match="integers from 0 to 1"):
        equations.one_of_k(indices, 2)


@pytest.mark.parametrize(
    "solver", [equations.solve_normal_equations, equations.solve_pseudoinverse]
)
def test_literal_solvers_check_their_input(solver):
    X_aug, T = equations.augment(X), equations.one_of_k(LABELS, 3)
    assert abs(solver((40 * X_aug).astype("u1"), T > 0) * 40 - MODEL.weights).max() < 1e-13
    assert abs(solver(X_aug.astype("f4"), T) - MODEL.weights).max() < 1e-13
    for arguments, message in [
        ((holding(np.inf, X_aug), T), "X_aug has inf in row 4"),
        ((X_aug, holding(np.nan, T)), "T has nan in row 4"),
        ((X_aug, LABELS), "T must be 2-D"),
        ((X_aug, T[1:]), "X_aug has 6 rows and T has 5"),
    ]:
        with pytest.raises(ValueError, match=message):
            solver(*arguments)


def test_the_rounding_of_a_mean_is_not_inverted():
    constant = np.full((3, 1), 0.1)
    assert np.array_equal(equations.solve_centred(constant, np.eye(3)), [[1 / 3] * 3, [0] * 3])
    assert np.array_equal(equations.leverages(constant), [1 / 3] * 3)


@pytest.mark.parametrize("N", [2000, 20_000])
def test_the_rounding_of_many_dummies_is_not_inverted(N):
    T = one_of_k(np.arange(N) % 3, 3)
    W_aug = equations.solve_pseudoinverse(augment(T), T)
    assert abs(W_aug - np.r_[[[0.25] * 3], np.eye(3) - 0.25]).max() < 1e-12
