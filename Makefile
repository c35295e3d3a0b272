# orjson and clevercsv have no wheels for Python 3.15, so the version in .python-version goes first.
PYTHON ?= $(or $(shell command -v python$$(cat .python-version)),python3)
BIN := .venv/bin
D3 := array format scale contour
NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 14) and "Descent Lab needs Python 3.14 or later.")

.PHONY: run test lint format bench bench-half-rate vendor

run: .venv/ready
	$(BIN)/python cli.py $(ARGS)

test: .venv/ready-to-test
	$(BIN)/python -m tests.chromium
	$(BIN)/python -m pytest $(ARGS)

lint: .venv/ready-to-test node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npx eslint assets benchmarks
	npx prettier --check "assets/**/*.{js,css}"

format: .venv/ready-to-test node_modules/.package-lock.json
	$(BIN)/ruff check --fix-only --quiet .
	$(BIN)/ruff format .
	npx prettier --log-level warn --write "assets/**/*.{js,css}"

bench: .venv/ready-to-test
	$(BIN)/python -m tests.chromium
	$(BIN)/python -m benchmarks $(ARGS)

bench-half-rate: .venv/ready-to-test
	$(CC) -O2 -Wall -shared -fPIC -o .venv/half_rate.so benchmarks/half_rate.c
	LD_PRELOAD="$(CURDIR)/.venv/half_rate.so" $(MAKE) bench

vendor: .venv/ready node_modules/.package-lock.json
	node trim-plotly.js "$$($(BIN)/python -c 'import plotly; print(plotly.__path__[0])')/package_data/plotly.min.js"
	cat $(foreach part,$(D3),node_modules/d3-$(part)/dist/d3-$(part).min.js) > assets/vendor/d3.min.js
	cp node_modules/d3-array/LICENSE assets/vendor/d3-licence.txt

.venv/ready: requirements.txt
	@$(PYTHON) -c '$(NEW_ENOUGH)'
	$(BIN)/python -c 'import pip; $(NEW_ENOUGH)' 2>/dev/null || $(PYTHON) -m venv --clear .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/ready-to-test: requirements-dev.txt .venv/ready
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
