PYTHON ?= python3
BIN = .venv/bin
# Not in pyproject.toml, so that a single test starts no workers.
EVERY_CORE = --numprocesses auto --maxprocesses 4 --dist worksteal

.PHONY: run test quick

run: .venv/run-ready
	$(BIN)/crosssum app

test: .venv/test-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest $(EVERY_CORE)

quick: .venv/test-ready
	$(BIN)/pytest $(EVERY_CORE) --ignore tests/browser

.venv/run-ready: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --editable .
	touch $@

.venv/test-ready: .venv/run-ready
	$(BIN)/pip install --editable ".[test]"
	touch $@
