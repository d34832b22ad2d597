"""Right or raise: the checks of what the caller brings, and of what the equations answer."""

from collections.abc import Callable
from functools import wraps
from inspect import signature
from typing import Any, TypeVar, cast

import numpy as np

F = TypeVar("F", bound=Callable[..., Any])


def checked(prepare: Callable[..., Any], confirm: Any = None) -> Callable[[F], F]:
    """Give a formula the arguments that `prepare` returns, and let `confirm` run and judge it."""

    def decorate(formula: F) -> F:
        bind = signature(formula).bind

        @wraps(formula)
        def right_or_raises(*args: Any, **kwargs: Any) -> Any:
            ready = prepare(**bind(*args, **kwargs).arguments)
            if confirm is None:
                return formula(**ready)
            with np.errstate(all="ignore"):  # an overflow fails the check
                return confirm(lambda: formula(**ready), **ready)

        return cast(F, right_or_raises)

    return decorate
