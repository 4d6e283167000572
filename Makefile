PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
# The checks load the settings, which must not touch the data folder of a real site.
CHECKING := SUECA_DATA_DIR=$(VENV)/check-data

.PHONY: run test lint build check-install bench messages schema screenshots pins

run: $(VENV)/base.installed
	$(BIN)/sueca-club serve $(ARGS)

# The tests of accessibility need axe-core, and skip without it. `make lint` installs it.
# More processes than cores, because many tests wait for a server or a browser.
test: $(VENV)/dev.installed
	$(BIN)/python -m pytest -n 3 --dist worksteal $(ARGS)

# The benchmarks are type-checked too, so their peers are needed.
lint: $(VENV)/dev.installed $(VENV)/bench.installed node_modules
	npm run --silent lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djangofmt --check templates
	$(CHECKING) $(BIN)/mypy
	$(BIN)/lint-imports
	$(CHECKING) $(BIN)/sueca-club makemigrations --check --dry-run

build: $(VENV)/dev.installed
	$(BIN)/python -m build --no-isolation

# Or from a source archive or a git URL: make check-install FROM=git+https://…
check-install: $(if $(FROM),$(VENV)/dev.installed,build)
	INSTALL_FROM="$(or $(FROM),$$(ls -t dist/*.whl | head -n 1))" $(BIN)/python -m pytest tests/runtime/installed.py

bench: $(VENV)/bench.installed $(VENV)/dev.installed
	$(BIN)/python -m benchmarks.draw
	$(BIN)/python -m benchmarks.standings
	$(BIN)/python -m benchmarks.bots
	$(BIN)/python -m benchmarks.ratings_fit
	$(BIN)/python -m benchmarks.ratings
	$(BIN)/python -m benchmarks.history
	$(BIN)/python -m benchmarks.hall

# Needs GNU gettext. Adds new text to the catalogues, and drops what is no longer used.
messages: $(VENV)/dev.installed
	$(CHECKING) $(BIN)/sueca-club makemessages -l pt -l pt_BR --no-location --no-obsolete --no-wrap \
		--ignore tests --ignore node_modules --ignore benchmarks --ignore dist --ignore requirements

schema: $(VENV)/dev.installed
	$(CHECKING) SUECA_LANGUAGE=en $(BIN)/sueca-club spectacular --validate --fail-on-warn --file docs/openapi.yaml

screenshots: $(VENV)/dev.installed
	$(BIN)/python -m tests.browser.screenshots

# Needs uv. Pins every system's dependencies, so that Windows gets its own too.
pins:
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate requirements/dev.in -o requirements/dev.txt
	for name in base server bench; do uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		-c requirements/dev.txt requirements/$$name.in -o requirements/$$name.txt; done

node_modules: package-lock.json
	npm ci --silent
	touch $@

$(VENV)/pyvenv.cfg:
	$(PYTHON) -m venv $(VENV)

$(VENV)/%.installed: requirements/%.txt pyproject.toml $(wildcard sueca_club/locale/*/*/*.po) | $(VENV)/pyvenv.cfg
	$(PIP) -r $<
	$(PIP) --no-deps --editable .
	touch $@
