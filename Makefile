PYTHON ?= python3
BIN = .venv/bin

.PHONY: run test

run: .venv/run-ready
	$(BIN)/crosssum app

test: .venv/test-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest

.venv/run-ready: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --editable .
	touch $@

.venv/test-ready: .venv/run-ready
	$(BIN)/pip install --editable ".[test]"
	touch $@
