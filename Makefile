PYTHON ?= python3
DIST ?= dist
BIN := .venv/bin
GDSCRIPT := runtimes examples tests benchmarks
MANUAL := README.md CHANGELOG.md LICENSE docs examples runtimes src
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

# An editable install has no bytecode until Python writes it, and each start would compile again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: chromium simulator engines play dist docs test test-runtimes lint wheel-check fuzz bench-setup clean

play: .venv/.product
	$(BIN)/sparring play $(ARGS)

# Four workers suit even two cores, since the browser tests spend much of their time waiting.
# With so many, OpenBLAS's own threads would only spin.
test:
	@$(MAKE) --jobs 2 --no-print-directory simulator node_modules/.package-lock.json .venv/.bytecode chromium
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m pytest --numprocesses 4 --dist loadfile --no-loadscope-reorder -m "not engine" $(ARGS)

# Finds Godot, .NET and Mono, or sets them up under ~/.cache/sparring.
engines: .venv/.test
	$(BIN)/python -m tests.runtimes.godot_engine
	$(BIN)/python -m tests.runtimes.dotnet_engine

test-runtimes: engines chromium node_modules/.package-lock.json
	$(BIN)/python -m tests.firefox
	$(BIN)/python -m pytest --numprocesses 2 --dist loadfile -m engine tests/web/test_firefox.py tests/runtimes $(ARGS)

lint: .venv/.dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent check
	$(BIN)/gdlint $(GDSCRIPT)
	$(BIN)/gdformat --check $(GDSCRIPT)

# What each engine's users download. Unity takes a package in npm's own layout.
dist: node_modules/.package-lock.json
	mkdir -p $(DIST)
	$(PYTHON) -m zipfile --create $(DIST)/sparring-godot.zip runtimes/godot/addons
	npm pack --silent --pack-destination $(DIST) ./runtimes/csharp/Sparring ./runtimes/js
	npm run --silent bundle -- --outfile=$(DIST)/sparring.js

# The manual as a site, in build/site. A broken link or anchor fails the build.
# Zensical checks only links to pages, so the test of links runs too.
docs: .venv/.dev
	$(BIN)/python -m pytest --quiet tests/test_docs.py::test_links_lead_somewhere
	rm -rf build/manual && mkdir -p build/manual
	tar -c --exclude __pycache__ --exclude node_modules --exclude '.?*' $(MANUAL) | tar -x -C build/manual
	$(BIN)/zensical build --clean --strict
	@echo "To read and search it: $(PYTHON) -m http.server --bind 127.0.0.1 --directory build/site"

wheel-check: .venv/.dev
	$(BIN)/python -m tests.installed $(ARGS)

fuzz: .venv/.test
	HYPOTHESIS_PROFILE=long $(BIN)/python -m pytest --numprocesses auto -m hypothesis $(ARGS)

bench-setup: .venv/.dev
	$(INSTALL) ".[dev,bench]"

clean:
	rm -rf .venv node_modules

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Sparring needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/.product: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing Sparring into .venv. This happens once."
	$(INSTALL) .
	@touch $@

# Compiling every module of every tool takes longer than the rest of the install, and few are used.
.venv/.test .venv/.dev: .venv/.%: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing Sparring and its $* tools into .venv. This happens once."
	$(INSTALL) ".[$*]" --no-compile
	@touch $@ .venv/.test .venv/.product

# What the tests import is compiled here once, or each worker would compile it for itself.
# A test file that cannot be imported is reported by the run that follows.
.venv/.bytecode: .venv/.test
	-$(BIN)/python -m pytest --collect-only >/dev/null
	@touch $@

simulator: .venv/.test
	$(BIN)/python -c "from sparring.pacman.session import warm_up; warm_up()"

chromium: .venv/.test
	$(BIN)/python tests/chromium.py

node_modules/.package-lock.json: package-lock.json
	@command -v npm >/dev/null || { echo "The tests and checks need Node.js 20 or later, with npm."; exit 1; }
	npm ci --no-audit --no-fund
