# The first of these that fits makes the environment. `make run PYTHON=/path/to/python` names another.
PYTHON ?= python3 python3.14 python3.13 python3.12 python3.11 python
FITS = import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 14))
VENV = .venv
BIN = $(VENV)/bin
PIP = $(BIN)/python -m pip
# An environment that is half made, or whose Python is gone or does not fit, is made again.
LACKING := $(shell $(BIN)/python -c "import pip; $(FITS)" 2>/dev/null || echo environment)

.PHONY: run test benchmark install install-tools install-gpu environment

run: install
	$(BIN)/python -m playground

test: install-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -n 2 --dist worksteal

benchmark: install-tools
	$(BIN)/python -c "import torch" 2>/dev/null || $(PIP) install -e ".[benchmark]"
	$(BIN)/python -m benchmarks $(ONLY)

# Once chosen, the GPU build is kept through upgrades.
install: $(VENV)/installed $(wildcard $(VENV)/installed-gpu)
install-tools: install $(VENV)/installed-tools
install-gpu: $(VENV)/installed-gpu

# tensorflow and tensorflow-cpu share their files. Where the second is wanted and the first is here, both go first.
$(VENV)/installed: requirements.txt pyproject.toml $(LACKING)
	@if [ "$$(uname -sm)" = "Linux x86_64" ] && $(PIP) show -qq tensorflow; then \
		$(PIP) uninstall -y tensorflow tensorflow-cpu; \
	fi
	$(PIP) install -e .
	touch $@

$(VENV)/installed-tools: $(VENV)/installed
	$(PIP) install -e ".[test]"
	touch $@

$(VENV)/installed-gpu: $(VENV)/installed
	$(PIP) install -e ".[gpu]"
	touch $@

environment:
	@for python in $(PYTHON); do \
		if $$python -c "import ensurepip; $(FITS)" 2>/dev/null; then \
			echo "Making $(VENV) with $$python"; \
			exec $$python -m venv --clear $(VENV); \
		fi; \
	done; \
	echo "RNN Playground needs Python 3.11 to 3.14 with its venv module (on Debian, python3-venv)." >&2; \
	echo "None of these fits: $(PYTHON). Install one, or name it: make run PYTHON=/path/to/python" >&2; \
	exit 1
