PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --constraint constraints.txt
INSTALL ?= $(PIP)

SLIM_PYTHON ?= $(PYTHON)

.PHONY: demo serve test lint slim

demo: .venv/.base
	echo "I can't believe the café closed. lol my friends luv that place!!" | $(BIN)/stackparse parse --to tree

serve: .venv/.base
	$(BIN)/stackparse serve

test: .venv/.dev
	$(BIN)/python -m pytest -n 2 --dist worksteal -ra

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# An environment that only predicts. The tests use it if it is there.
slim:
	$(SLIM_PYTHON) -m venv --clear .venv-slim
	.venv-slim/bin/python -m pip install --quiet --only-binary :all: --requirement requirements-slim.txt
	.venv-slim/bin/python -m pip install --quiet --no-deps .

$(BIN)/python:
	$(PYTHON) -m venv .venv

# PyTorch goes first, so that TORCH_OPTIONS can choose its build.
.venv/.torch: constraints.txt | $(BIN)/python
	$(PIP) torch==2.13.0 $(TORCH_OPTIONS)
	touch $@

.venv/.base: setup.cfg .venv/.torch
	$(INSTALL) --editable .
	touch $@

.venv/.dev: setup.cfg .venv/.torch
	$(INSTALL) --editable ".[dev]"
	touch $@ .venv/.base
