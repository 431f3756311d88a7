# Each target sets up what it needs in .venv. Only Python 3.11 or later and make are assumed.
PYTHON ?= python3
EXTRAS ?= dev
BIN := .venv/bin
comma := ,
STAMP := .venv/.installed-$(subst $(comma),-,$(EXTRAS))
TEXT ?= Hi Sam, you screwed up the invoice numbers again and I had to redo all of them. Stop making excuses and send me the corrected file by Friday.
# The message reaches the command through the environment, unexpanded, so quotes and $ stay text.
export TACTFUL_TEXT := $(value TEXT)
unexport TEXT

.PHONY: run test lint install

run: .venv/.installed
	@$(BIN)/tactful rewrite -- "$$TACTFUL_TEXT"

test: $(STAMP)
	$(BIN)/pytest

lint: $(STAMP)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

install: $(STAMP)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Tactful needs Python 3.11 or later. Name one with: make PYTHON=...")'
	@$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	@echo "Installing Tactful in .venv" >&2
	@$(BIN)/pip install --quiet --editable . >&2
	@touch $@

$(STAMP): pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable ".[$(EXTRAS)]"
	@touch $@ .venv/.installed
