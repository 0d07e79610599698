"""The two decorators that compile the simulator."""

import functools
import hashlib
import logging
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache, NullCache
from numba.core.runtime import rtsys

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compiles a function that Python calls. It releases the GIL, so plain threads scale it."""
    dispatcher = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)(function)
    dispatcher._cache = _KernelCache(function)
    return cast(Function, dispatcher)


def inlined(function: Function) -> Function:
    """Compiles a function that only kernels call, into each of its callers."""
    wrappers = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, numba.njit(forceinline=True, error_model="numpy", **wrappers)(function))


class _KernelCache(NullCache):  # type: ignore[misc]
    """Numba's disk cache, keyed on every kernel source, and skipped wherever it cannot work.

    Numba's own key is the kernel's file alone, which keeps stale code when a callee changes.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        try:
            self._disk = FunctionCache(function)
        except RuntimeError:  # no folder is writable
            self._disk = None
        else:
            index = self._disk._cache_file
            index._source_stamp = (index._source_stamp, sources_digest())

    def load_overload(self, signature: Any, context: Any) -> Any:
        compiled = None
        if self._disk is not None:
            try:
                # The public loader first imports Numba's whole compiler, and SciPy with it, which
                # is a third of the time to start. Finished code needs only the runtime.
                rtsys.initialize(context)
                compiled = self._disk._load_overload(signature, context)
            except Exception:  # a damaged cache can raise anything while it is unpickled
                with suppress(OSError):
                    self._disk.flush()
        if compiled is None:
            _announce(cached=self._disk is not None)
        return compiled

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if self._disk is not None:
            with suppress(OSError):
                self._disk.save_overload(signature, compiled)


@functools.cache
def sources_digest() -> str:
    """Changes whenever any kernel does."""
    sources = sorted(Path(__file__).parent.glob("*.py"))
    return hashlib.sha256("".join(s.read_text("utf-8") for s in sources).encode()).hexdigest()


@functools.cache
def _announce(*, cached: bool) -> None:
    later = (
        "Later starts skip this."
        if cached
        else "Set NUMBA_CACHE_DIR to a writable folder to skip this on later starts."
    )
    logging.getLogger("sparring").warning(
        "Compiling the Pac-Man simulator for this computer, which takes some seconds. %s", later
    )
