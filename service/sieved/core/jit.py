"""How kernels are compiled. Never with fastmath: a comparison must come out the same on replay."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit, types
from numba.extending import overload
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]
Integers = NDArray[np.int64]
Bytes = NDArray[np.uint8]

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """A kernel that Python calls. It releases the GIL, and is cached on disk where possible."""
    try:
        return cast(Function, njit(nogil=True, error_model="numpy", cache=True)(function))
    except RuntimeError:  # numba found no folder that it may write to
        return cast(Function, njit(nogil=True, error_model="numpy")(function))


def inlined(function: Function) -> Function:
    """A part of a kernel, which only other kernels call."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "forceinline": True}
    return cast(Function, njit(error_model="numpy", **options)(function))


def either(dense: Callable[..., Any], sparse: Callable[..., Any]) -> Callable[..., Any]:
    """One of two kernels, by whether the first argument is a matrix or a sparse one's arrays."""

    def choose(first: Any, *rest: Any) -> Any:
        return (sparse if isinstance(first, tuple) else dense)(first, *rest)

    @overload(choose, jit_options={"forceinline": True})
    def in_kernels(first, *rest):  # type: ignore[no-untyped-def]
        chosen = sparse if isinstance(first, types.BaseTuple) else dense
        return lambda first, *rest: chosen(first, *rest)

    return choose
