PYTHON ?= python3
BIN := .venv/bin
# These two pin NumPy's linear algebra to an older kernel, which would slow the peers.
FAIR := env -u OPENBLAS_CORETYPE -u OPENBLAS_L2_SIZE

.PHONY: run test lint dev bench bench-sweep bench-app

run: .venv/.run
	$(BIN)/python launch.py $(ARGS)

test: .venv/.run
	$(BIN)/python -m pytest $(ARGS)

dev: .venv/.dev

lint: dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: dev
	$(FAIR) $(BIN)/python -m benchmarks.peers $(ARGS)

bench-sweep: dev
	$(FAIR) $(BIN)/python -m benchmarks.peers --sweep $(ARGS)

bench-app: dev
	$(BIN)/python -m benchmarks.app $(ARGS)

.venv/.run: requirements.txt
	$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'Python 3.11 or later is needed: make PYTHON=python3.12')"
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -q -r requirements.txt
	touch $@

.venv/.dev: .venv/.run requirements-dev.txt
	$(BIN)/python -m pip install -q -r requirements-dev.txt
	touch $@
