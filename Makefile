# Every target sets up what it needs in .venv. Only Python 3.11+ and make are required.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
WEB := dtlab/player/web
DIST := dtlab/player/dist
JAVASCRIPT := $(wildcard $(WEB)/*/*.js dtlab/ui/*.js dtlab/ui/*/*.js)
JAVASCRIPT_TESTS := $(wildcard tests/*/*.test.js)
BUNDLE = $(BIN)/deno bundle --quiet --minify --platform browser --outdir $(DIST)
export DENO_NO_UPDATE_CHECK := 1

.PHONY: run test test-js test-lowest lint bundle site bench tour browser

run: $(VENV)/.run
	$(BIN)/python -m dtlab $(ARGS)

test: lint test-js browser
	$(BIN)/python -m pytest -n 2 $(ARGS)

# Deno is given no network, and may read only this project.
test-js: $(VENV)/.dev
	$(BIN)/deno test --quiet --no-check --no-remote --allow-read=. $(JAVASCRIPT_TESTS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/deno lint $(JAVASCRIPT) $(JAVASCRIPT_TESTS)
	$(BIN)/deno check $(JAVASCRIPT)
	$(MAKE) --silent bundle DIST=build/dist
	@diff -rq build/dist $(DIST) || { echo "The bundles are stale. Run: make bundle"; exit 1; }

# The bundles are committed, so that installing needs no Deno.
bundle: $(VENV)/.dev
	@rm -rf $(DIST)
	$(BUNDLE) $(WEB)/hosts/streamlit.js
	$(BUNDLE) --format iife $(WEB)/hosts/offline.js
	$(BUNDLE) --format iife $(WEB)/hosts/learn.js
	$(BUNDLE) --format iife $(WEB)/hosts/room.js
	$(BUNDLE) --format iife $(WEB)/hosts/scorm.js
	$(BUNDLE) $(WEB)/player.css
	$(BUNDLE) $(WEB)/hosts/learn.css
	$(BUNDLE) $(WEB)/hosts/offline.css
	$(BUNDLE) $(WEB)/hosts/room.css
	$(BIN)/python tools/boundary_types.py $(DIST)/types.d.ts

site: $(VENV)/.run
	$(BIN)/python -m dtlab publish -o site $(ARGS)

bench: browser
	$(BIN)/python -m benchmarks $(ARGS)

tour: browser
	$(BIN)/python -m docs.record_tour

# In an environment of its own, with each requirement pinned to its lower bound.
test-lowest:
	$(MAKE) VENV=.venv-lowest .venv-lowest/.dev
	.venv-lowest/bin/python -m pip install --quiet $$(sed 's/>=/==/; s/,.*//' requirements.txt)
	$(MAKE) VENV=.venv-lowest test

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
