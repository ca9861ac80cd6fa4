PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint spacy

demo: .venv/installed
	$(BIN)/sgcm ask examples/the-water-cycle.md -n 5 --multiple-choice

test: .venv/installed-dev spacy
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

spacy: .venv/installed-dev
	for name in en_core_web_sm de_core_news_md; do \
		$(BIN)/python -c "import $$name" 2>/dev/null || $(BIN)/python -m spacy download $$name \
			|| echo "spaCy's $$name could not be downloaded. The tests that need it will be skipped."; \
	done

.venv/installed: setup.cfg constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@
