# `make run` and `make test` need only Python 3.11 or later and a C compiler.
PYTHON ?= python3
PORT ?= 8000

BIN := .venv/bin
# The lock pins the compiler of the solver too. Which variable reaches a build depends on pip's age.
INSTALL := PIP_CONSTRAINT=requirements.lock PIP_BUILD_CONSTRAINT=requirements.lock \
	$(BIN)/python -m pip install --quiet --disable-pip-version-check
PYTEST := $(BIN)/pytest --numprocesses logical --dist worksteal
BUILD_INPUTS := pyproject.toml setup.py requirements.lock $(wildcard service/eightoff/solver/native/*.p*)

.PHONY: run quick test lint check-page openapi lock check-solver check-puzzles sanitize check-packages check-image clean

run: .venv/installed
	$(BIN)/eightoff serve --port $(PORT)

quick: .venv/installed-dev
	$(PYTEST) -m 'not slow'

test: .venv/installed-dev
	scripts/install-programs.sh
	$(PYTEST)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

check-page:
	scripts/check-page.sh

openapi: .venv/installed
	$(BIN)/python scripts/write_openapi.py

# Every table solved afresh, and every known lost deal. Over an hour of CPU, and 4 GB a core.
check-solver: .venv/installed-dev
	$(BIN)/eightoff tables --check
	$(BIN)/pytest tests/solver --everything

# Every shipped puzzle proved afresh.
check-puzzles: .venv/installed-dev
	$(BIN)/pytest tests/puzzles/test_shipped.py --everything -n auto

sanitize: .venv/installed-dev
	scripts/sanitize.sh

check-packages: .venv/installed-dev
	$(BIN)/python -m scripts.check_packages

# As root on Debian 12, with buildah and debootstrap. It needs no registry and no Docker.
check-image: .venv/installed
	scripts/check-image.sh

lock: .venv/installed
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --extra dev --upgrade \
		--no-header --no-annotate pyproject.toml -o requirements.lock

clean:
	rm -rf .venv build dist service/*.egg-info service/eightoff/solver/*.so

.venv/installed: $(BUILD_INPUTS)
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	@echo "Installing, and compiling the solver..."
	$(INSTALL) --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(INSTALL) --editable '.[dev]'
	touch $@
