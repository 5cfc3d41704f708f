PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-slow test-full catalogue schema lint lint-cypher check-install accuracy bench

# pytest marks the set-up as done, since a plain `pip install .` leaves a faultchain there too.
$(BIN)/pytest: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

demo: $(BIN)/pytest
	$(BIN)/faultchain demo

# Tests of one file may share a server, so each file stays in one process.
PARALLEL := --numprocesses 2 --dist loadfile
test: $(BIN)/pytest
	$(BIN)/pytest $(PARALLEL) -m 'not slow and not full'

test-slow: $(BIN)/pytest
	$(BIN)/pytest $(PARALLEL) -m 'slow and not full' $(TESTS)

test-full: $(BIN)/pytest
	$(BIN)/pytest -m 'full or not full'

# After a change to matchers/catalogue/*.yaml.
catalogue: $(BIN)/pytest
	$(BIN)/python -c 'from faultchain.matchers.catalogue import *; INDEX.write_text(index_text())'

# After a new migration.
schema: $(BIN)/pytest
	$(BIN)/python -c 'from faultchain.core.database import *; SCHEMA.write_text(schema_text())'

# Neo4j's own parser, which needs Node.js 20.
CYPHER_PARSER := .venv/cypher-parser
$(CYPHER_PARSER)/node_modules: | $(BIN)/pytest
	npm install --silent --ignore-scripts --no-package-lock --prefix $(CYPHER_PARSER) \
		@neo4j-cypher/language-support@2.0.0-next.38

lint-cypher: $(CYPHER_PARSER)/node_modules
	node cypher/lint.mjs $(CYPHER_PARSER)

lint: $(BIN)/pytest
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

check-install:
	PYTHON=$(PYTHON) .ci/check-install

# make bench CASES=path/to/labelled/suites
CASES ?= ../shared/cases
bench: $(BIN)/pytest
	$(BIN)/pip install --quiet --editable '.[bench]'
	$(BIN)/python -m benchmarks.accuracy $(dir $(wildcard $(CASES)/*/labels.json))

# Fails when a suite's counts break benchmarks/accuracy_floors.yaml. RECORD=1 rewrites that file.
SIMULATOR ?= $(CASES)/../tools/simulate
accuracy: $(BIN)/pytest
	$(BIN)/python -m benchmarks.accuracy_floors --simulator $(SIMULATOR) $(if $(RECORD),--record) \
		$(dir $(wildcard $(CASES)/*/labels.json lab/recordings*/labels.json))
