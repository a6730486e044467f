PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: play test lint bench

play: .venv/.play
	@$(BIN)/cardwright play cuttle

test: .venv/.test
	$(BIN)/python -m pytest -n auto -q -rfEs

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	.ci/types

bench: .venv/.test
	$(BIN)/python -m bench

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit("Cardwright needs Python 3.11 or later" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/.play: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e .
	@touch $@

.venv/.test .venv/.lint: .venv/.%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[$*]'
	@touch $@
