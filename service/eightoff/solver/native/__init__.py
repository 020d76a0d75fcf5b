"""The search, in Cython's pure-Python syntax. These files are compiled, never imported.

setup.py joins them into one extension, `eightoff.solver._search`, so that the C compiler can inline
across them. Structs have C's semantics: assigning one copies it. docs/solver.md has the method.
"""

from typing import TypeVar

F = TypeVar("F")


def native(function: F) -> F:
    """Marks a C function that needs no GIL and cannot raise. setup.py expands it."""
    return function
