PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
SOURCES := $(shell find spec impl proofs src -type d -not -name __pycache__)
UV_INSTALL := $(BIN)/uv pip install --quiet --python $(BIN)/python
PYTEST := $(BIN)/pytest --numprocesses auto --dist worksteal
TEST_FLAGS ?= --cov --cov-report term:skip-covered
# Some of every layer, without the searches for faults, the proofs and the compiler.
QUICK := $(addprefix tests/, \
	spec impl core games/certificates games/generated games/solving reports \
	auditor/calls/test_log.py auditor/game/test_rules.py programs/test_finding.py \
	harness/source harness/worker/test_calling.py harness/processes/test_messages.py \
	harness/isolation/test_cheating_solvers.py harness/adapters/test_cs50.py \
	checker/test_recognition.py checker/many/test_config.py checker/exhausted/test_symbols.py \
	proofs/test_translation.py cli/test_report_files.py test_packaging.py)

# The tests start many processes, which would each compile every module again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo quick test lint figures

# The first program is faulty, so its check must end with status 1.
demo: $(VENV)/.core
	$(BIN)/plyproof check examples/tictactoe.py; test $$? = 1
	$(BIN)/plyproof check examples/tictactoe_mended.py

quick: $(VENV)/.test
	$(PYTEST) $(QUICK)

test: $(VENV)/.test
	$(PYTEST) $(TEST_FLAGS)

lint: $(VENV)/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy -p plyproof
	$(BIN)/lint-imports

figures: $(VENV)/.test
	$(BIN)/pip install --quiet --requirement bench/requirements.txt
	$(BIN)/python -m bench

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

# A strict editable install links each file, so it is made again when a folder's contents change.
$(VENV)/.core: pyproject.toml $(SOURCES) | $(BIN)/pip
	$(BIN)/pip install --quiet --config-settings editable_mode=strict --editable .
	touch $@

# uv installs these many large packages several times faster than pip. pyproject.toml makes it strict.
$(VENV)/.test: pyproject.toml $(SOURCES) | $(BIN)/pip
	$(BIN)/pip install --quiet uv
	$(UV_INSTALL) --editable '.[test,lint]' --reinstall-package plyproof
	$(UV_INSTALL) --no-deps aima3  # its search needs none of its dependencies
	touch $@
