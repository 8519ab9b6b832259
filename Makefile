PYTHON ?= python3
SYMPTOM ?= jaundice
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
PEER := .peer/en_core_web_sm/en_core_web_sm-3.8.0

# Recipes read these from the environment, so that spaces and quotes in them stay text.
export CORPUS SYMPTOM DATA HELD_OUT INDEX

.PHONY: demo test install-check browser benchmark evaluate

demo: .venv/plain
	rm -rf .demo
	$(BIN)/aetio index add --index .demo -- "$${CORPUS:-aetio/samples/abstracts.jsonl}" || [ $$? -eq 3 ]
	$(BIN)/aetio causes --index .demo -- "$$SYMPTOM"
	@printf '\nTo go on in a browser, run:\n  $(BIN)/aetio serve --index .demo\n'

test: .venv/full browser
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest
	$(MAKE) install-check

install-check:
	PYTHON="$(PYTHON)" sh scripts/check_install.sh

# The system's Chromium. Only root can install Debian's, so anyone else gets Playwright's.
browser: .venv/full
	@command -v "$${CHROMIUM:-chromium}" >/dev/null || \
	if [ "$$(id -u)" = 0 ] && command -v apt-get >/dev/null; then \
		apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends chromium fonts-dejavu-core; \
	else $(BIN)/playwright install chromium; fi

benchmark: .venv/full $(PEER)
	$(BIN)/python -m scripts.benchmark "$${DATA:?set DATA to the folder that docs/benchmarks.md describes}" \
		--peer $(PEER) $${HELD_OUT:+--held-out "$$HELD_OUT"}

evaluate: .venv/full
	$(BIN)/python -m scripts.evaluate "$${DATA:?set DATA to the folder that docs/benchmarks.md describes}" \
		$${INDEX:+--index "$$INDEX"}

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/plain: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable .
	touch $@

.venv/full: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable ".[cluster,dev,models,parquet,spacy,stanza,train]"
	touch $@ .venv/plain

$(PEER):
	micromamba create --yes --quiet --prefix "$(CURDIR)/.peer" --channel conda-forge --no-deps spacy-model-en_core_web_sm=3.8.0
