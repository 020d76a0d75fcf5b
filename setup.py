"""Compiles the searches. Everything else about the build is in pyproject.toml."""

import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

NATIVE = Path("service/eightoff/solver/native")

setup(
    ext_modules=cythonize(
        [
            Extension(
                f"eightoff.solver.native.{source.stem}",
                [str(source)],
                include_dirs=[str(NATIVE)],
                extra_compile_args=[] if sys.platform == "win32" else ["-O3"],
            )
            for source in sorted(NATIVE.glob("[a-z]*.py"))
        ],
        build_dir="build/cython",
        include_path=["service"],
        compiler_directives={
            "language_level": 3,
            "boundscheck": False,
            "wraparound": False,
            "cdivision": True,
        },
    )
)
