"""Step 5: solve in the span of the rows, where the problem has full rank."""

import numpy as np
from numpy.linalg import inv, qr

from .._numerics import Array


def in_span(A: Array, C: Array, M: Array, root_ridge: float) -> tuple[Array, Array]:
    """W = MᵀW_J, where [√λ Mᵀ; AMᵀ] W_J ≈ [0; C] is solved by QR. Also H = MᵀU⁻¹."""
    r, problem = len(M), np.hstack([A @ M.T, C])
    if root_ridge:
        penalty = np.pad(root_ridge * M.T, [(0, 0), (0, C.shape[1])])
        problem = np.vstack([penalty, problem])
    U = np.asarray(qr(problem, mode="r"))  # its last columns are QᵀC
    H = M.T @ inv(U[:r, :r])
    return H @ U[:r, r:], H
