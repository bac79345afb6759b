# Every target sets up what it needs in .venv. Only Python 3.11+ and make are required.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
JAVASCRIPT := $(wildcard dtlab/player/web/*.js dtlab/ui/*.js)
export DENO_NO_UPDATE_CHECK := 1

.PHONY: run test lint bench browser

run: $(VENV)/.run
	$(BIN)/python -m dtlab $(ARGS)

test: lint browser
	$(BIN)/python -m pytest -n 2 $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/deno lint $(JAVASCRIPT)
	$(BIN)/deno check $(JAVASCRIPT)

bench: browser
	$(BIN)/python -m benchmarks $(ARGS)

browser: $(VENV)/.dev
	@command -v chromium || command -v chromium-browser || $(BIN)/playwright install chromium || \
		{ echo "Could not download Chromium. Install it with your package manager."; exit 1; }

$(VENV)/.run: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit("Python 3.11+ is needed: make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/.dev: $(VENV)/.run requirements-dev.txt
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	@touch $@
