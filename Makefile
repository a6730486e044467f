# Each target first installs what it needs into .venv. docs/programmers.md says what the checks run.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: play studio site test test-long test-browser lint bench vendor

play: .venv/.play
	@$(BIN)/cardwright play cuttle

# In a folder of its own, or the project's library and test files would pass for the designer's games.
studio: .venv/.play
	@mkdir -p my-games && cd my-games && ../$(BIN)/cardwright studio

site: .venv/.play node_modules/.installed
	$(BIN)/python -m cardwright.studio.site

test: .venv/.test
	$(BIN)/python -m pytest -n auto -q -rfEs --skip-browser -m "not long"

test-long: .venv/.test
	$(BIN)/python -m pytest -n auto -q -rfEs --ignore tests/studio/browser -m long

test-browser: .venv/.test site
	$(BIN)/python -m pytest -n auto --dist worksteal -q -rfEs tests/studio/browser

lint: .venv/.lint node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	.ci/types
	npm run --silent lint
	npm run --silent types

bench: .venv/.test $(if $(shell command -v npm),node_modules/.installed)
	$(BIN)/python -m bench

vendor: node_modules/.installed
	node studio/vendor/build.js

node_modules/.installed: package.json
	npm install --no-package-lock --no-audit --no-fund --ignore-scripts
	@touch $@

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit("Cardwright needs Python 3.11 or later" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

# A file such as .venv/.play records that its packages are installed.
.venv/.play: pyproject.toml constraints.txt | $(BIN)/python
	@echo 'Installing Cardwright into .venv. This can take a minute.'
	@$(INSTALL) -e .
	@touch $@

.venv/.test .venv/.lint: .venv/.%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[$*,print]'
	@touch $@
