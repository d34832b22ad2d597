import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from bridge import checked_fit, floats, same
from lsqref._solver.step1_sum import Rows, first_pass, summarise
from lsqref._solver.step3_reduce import reduce
from lsqref._solver.step4_dependences import dependences
from lsqref._solver.step5_span import in_span
from lsqref._solver.step6_polish import polish
from objects import any_rank, any_weights, example, penalties, points, row_weights
from oracle import exact, eye, inv, least_norm, null, rank, rref, solve
from tolerance import close


@given(any_rank(), points, st.data())
def test_shifted_sums(data, c, choice):
    s, X, T = choice.draw(row_weights(data)), data.X, data.targets
    N = s.sum()
    x_bar, pi = s @ X / N, s @ T / N
    Z, Z_c, r = X - x_bar, X - c, x_bar - c
    assert same(Z.T * s @ Z, Z_c.T * s @ Z_c - N * np.outer(r, r))
    assert same(Z.T * s @ T, Z_c.T * s @ T - N * np.outer(r, pi))


@given(any_rank(), points, st.data())
def test_shifted_sums__are_what_the_solver_makes(data, c, choice):
    s, X, T = choice.draw(row_weights(data)), data.X, data.targets
    s, root_s = s / s.max(), np.sqrt(floats(s / s.max()))
    many = np.tile(range(data.N), data.D + 1)  # so that X is tall
    stored = floats(X)[many], data.labels[many], data.K, root_s[many]
    rows = Rows(*stored, heaviest=1, shift=floats(c), unit=np.ones(data.D))
    sums, Z = first_pass(rows), X - s @ X / s.sum()
    Z_hat, copies = floats(Z) / sums.length, data.D + 1
    assert close(sums.G, copies * Z_hat.T * s @ Z_hat, data.X_aug)
    assert close(sums.B, copies * Z_hat.T * s @ T, data.X_aug)


@given(any_rank(), any_weights, penalties)
def test_reduced_problem(data, V, ridge):
    Z, T, W = data.Z, data.targets, V[1:]
    u = exact(np.arange(1, data.N + 1))
    reflection = eye(data.N) - 2 * np.outer(u, u) / (u @ u)
    A, C = np.vstack([reflection @ Z, 0 * Z[0]]), np.vstack([reflection @ T, V[0]])
    change = np.sum((A @ W - C) ** 2) - np.sum((Z @ W - T) ** 2)
    assert change == np.sum(C**2) - np.sum(T**2)  # as at W = 0
    shortest = least_norm(A.T @ A + ridge * eye(data.D), A.T @ C)
    assert same(shortest, checked_fit(data, ridge=ridge)[1:])
    assert rank(A) == rank(Z) == rank(np.vstack([A, Z]))


@given(any_rank())
def test_reduced_problem__is_what_the_solver_makes(data):
    sums = summarise(floats(data.X), data.labels, data.K, np.ones(1))
    A, C = reduce(sums)
    A = A * sums.scale
    assert len(A) <= data.D
    assert close(A.T @ A, data.Z.T @ data.Z, data.X_aug)
    assert close(A.T @ C, data.Z.T @ data.targets, data.X_aug)


@given(any_rank(), penalties)
def test_row_span(data, ridge):
    M, J = rref(data.Z)
    assert same(data.Z[:, J] @ M, data.Z) and rank(data.Z[:, J]) == len(J)
    hessian = M @ (data.Z.T @ data.Z + ridge * eye(data.D)) @ M.T
    assert rank(hessian) == len(J)  # so there is just one minimiser
    W_J = solve(hessian, M @ data.Z.T @ data.targets)
    W = checked_fit(data, ridge=ridge)[1:]
    assert same(W, M.T @ W_J) and same(W[J], W_J)
    assert same(null(data.Z).T @ W, 0)


@given(any_rank())
def test_row_span__is_what_the_solver_finds(data):
    sums = summarise(floats(data.X), data.labels, data.K, np.ones(1))
    M = dependences(reduce(sums)[0], sums.noise, sums.scale)
    assert len(M) == rank(data.Z)
    assert close(floats(data.Z) @ np.linalg.pinv(M) @ M, data.Z, data.X_aug)


def test_row_span__start_duration_and_end():
    data = example([(0, 0, 0), (5, 0, 5)], [(2, 1, 3), (9, 1, 10)])
    assert same(checked_fit(data)[1:, 1], "-1/3 2/3 1/3")


@given(any_rank(), any_weights, penalties)
def test_newton_step(data, V, ridge):
    Z, T, (M, J) = data.Z, data.targets, rref(data.Z)
    W = M.T @ V[1:][J]
    HH = M.T @ inv(M @ (Z.T @ Z + ridge * eye(data.D)) @ M.T) @ M  # this is HHᵀ
    gradient = Z.T @ (Z @ W - T) + ridge * W
    assert same(W - HH @ gradient, checked_fit(data, ridge=ridge)[1:])


@given(any_rank(), any_weights, penalties)
def test_newton_step__is_what_the_solver_takes(data, V, ridge):
    sums = summarise(floats(data.X), data.labels, data.K, np.ones(1))
    (M, J), root_ridge = rref(data.Z), float(ridge) ** 0.5
    A, C = reduce(sums)
    _, H = in_span(A * sums.scale, C, floats(M), root_ridge)
    far_away = floats(M.T @ V[1:][J])
    W = polish(far_away, H, np.ones(data.D), sums, root_ridge)
    assert close(W, checked_fit(data, ridge=ridge)[1:], data.X_aug)
