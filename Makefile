PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-full lint lint-cypher check-install bench

$(BIN)/faultchain: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

demo: $(BIN)/faultchain
	$(BIN)/faultchain demo

test: $(BIN)/faultchain
	$(BIN)/pytest

test-full: $(BIN)/faultchain
	$(BIN)/pytest -m 'full or not full'

# Neo4j's own parser, which needs Node.js 20.
CYPHER_PARSER := .venv/cypher-parser
$(CYPHER_PARSER)/node_modules: | $(BIN)/faultchain
	npm install --silent --ignore-scripts --no-package-lock --prefix $(CYPHER_PARSER) \
		@neo4j-cypher/language-support@2.0.0-next.38

lint-cypher: $(CYPHER_PARSER)/node_modules
	node cypher/lint.mjs $(CYPHER_PARSER)

lint: $(BIN)/faultchain
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

check-install:
	PYTHON=$(PYTHON) .ci/check-install

# make bench CASES=path/to/labelled/suites
CASES ?= ../shared/cases
bench: $(BIN)/faultchain
	$(BIN)/pip install --quiet --editable '.[bench]'
	$(BIN)/python -m benchmarks.accuracy $(dir $(wildcard $(CASES)/*/labels.json))
