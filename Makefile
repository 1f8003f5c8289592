PYTHON ?= python3
BIN = .venv/bin

.PHONY: run test install benchmark

run: install
	$(BIN)/python -m playground

test: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -n 2 --dist worksteal

benchmark: install
	$(BIN)/python -c "import torch" 2>/dev/null || $(BIN)/pip install -e ".[benchmark]"
	$(BIN)/python -m benchmarks $(ONLY)

install: .venv/installed

.venv/installed: requirements.txt pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/pip install -e ".[test]"
	touch $@
