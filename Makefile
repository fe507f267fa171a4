PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
READY := .venv/.ready

.PHONY: demo test lint reference bench

$(INSTALLED): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

$(READY): $(INSTALLED)
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

demo: $(INSTALLED)
	$(BIN)/rubric-static check examples/koog/flawed --rubric examples/koog
	$(BIN)/rubric-static suite examples/suite --saved-grades --html demo.html

test: $(READY)
	$(BIN)/pytest

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

reference: $(READY)
	$(BIN)/python -m rubric_static.authoring.reference

# The tools to compare with bring many packages, so they get an environment of their own.
.venv-bench/bin/semgrep:
	$(PYTHON) -m venv .venv-bench
	.venv-bench/bin/pip install --quiet semgrep ast-grep-cli

bench: $(INSTALLED) .venv-bench/bin/semgrep
	$(BIN)/python -m compileall -q rubric_static  # As installing does.
	$(BIN)/python -m benchmarks.speed --tools .venv-bench/bin $(if $(CASES),--cases $(CASES)) $(MEASURES)
