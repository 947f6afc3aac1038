# Every target sets up what it needs in .venv. To choose the Python: make test PYTHON=python3.13
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
# The tests start hundreds of Pythons, and none should have to compile Hazard again.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n auto --dist worksteal
BENCHMARKS := engine replay startup web_load web_history odds ruin simulate table quick_game review app

.PHONY: help play serve study app app-preview test test-slow check check-pages page-types bench
.NOTPARALLEL:

help:
	@echo "make play            set up, and start a game in the terminal (ARGS=--resume carries one on)"
	@echo "make serve           set up, and host tables for browsers (ARGS=--lan lets friends in)"
	@echo "make study           add what ruin, simulate and --plot need"
	@echo "make app             build dist/app, which plays on a phone with no server (needs Node.js)"
	@echo "make app-preview     build it, and serve it to this computer"
	@echo "make test            run the tests, and the examples in the docs"
	@echo "make test-slow       run the rest: the app, other browsers, nginx, clusters and soak tests"
	@echo "make check           check the Python's style, types and order of imports"
	@echo "make check-pages     check the JavaScript's style and types (needs Node.js)"
	@echo "make page-types      write the JavaScript's types again, after a reply has changed"
	@echo "make bench           measure speed against its targets"

play: .venv/play.stamp
	@$(BIN)/hazard $(if $(ARGS),play $(ARGS))

serve: .venv/play.stamp
	@$(BIN)/hazard serve $(ARGS)

study: .venv/study.stamp
	@echo "The study tools are ready. Try: $(BIN)/hazard simulate"

app: node_modules/stamp .venv/app.stamp
	@$(BIN)/python -m tools.build_app

app-preview: app
	@$(BIN)/python -m http.server --bind 127.0.0.1 --directory dist/app 8080

test: .venv/dev.stamp
	$(PYTEST) -m 'not slow'

test-slow: node_modules/stamp .venv/dev.stamp
	$(PYTEST) -m slow

check: .venv/dev.stamp
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

check-pages: node_modules/stamp .venv/dev.stamp
	$(BIN)/python tools/page_types.py --check
	npm run --silent check

page-types: node_modules/stamp .venv/dev.stamp
	$(BIN)/python tools/page_types.py

bench: node_modules/stamp .venv/dev.stamp
	@status=0; for name in $(BENCHMARKS); do $(BIN)/python -m bench.$$name || status=1; done; \
		exit $$status

# pip is the last thing that venv makes, so a set-up that was cut short is done again.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "Hazard needs Python 3.11 or later, and $(PYTHON) is older or missing." >&2; \
		echo "Name another, as in: make $(MAKECMDGOALS) PYTHON=python3.13" >&2; exit 1; }
	$(PYTHON) -m venv .venv

.venv/play.stamp: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing the game in .venv ..."
	@$(INSTALL) -e .
	@touch $@

# Without wheels, pip would compile these for a long time and in silence.
.venv/study.stamp: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing the game and its study tools in .venv ..."
	@$(INSTALL) --only-binary llvmlite,numba,numpy,scipy -e '.[analysis]' || { \
		echo "The study tools could not be installed. If they have no wheels for this Python," >&2; \
		echo "remove .venv and name an older one, as in: make study PYTHON=python3.13" >&2; exit 1; }
	@touch .venv/play.stamp $@

# Pillow draws the app's icons.
.venv/app.stamp: .venv/play.stamp
	@$(INSTALL) pillow
	@touch $@

.venv/dev.stamp: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing the game and its development tools in .venv ..."
	@$(INSTALL) -e '.[dev]'
	@touch .venv/play.stamp .venv/study.stamp .venv/app.stamp $@

node_modules/stamp: package.json
	npm install --silent --no-audit --no-fund
	@touch $@
