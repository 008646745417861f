BIN := .venv/bin
UV := $(or $(shell command -v uv),.uv/bin/uv)

# Or every server and worker that is started would compile Streamlit again.
unexport PYTHONDONTWRITEBYTECODE

# The zlib inside PyBullet redefines fdopen, which breaks its build on recent macOS.
ifeq ($(shell uname),Darwin)
export CFLAGS += -Dfdopen=fdopen
endif

.PHONY: run setup test quick lint bench pictures browser

run: setup  ## Install everything and open the app
	$(BIN)/playground $(ARGS)

setup: .venv/.installed  ## Install everything into .venv

test: setup browser  ## Install everything and run the tests
	$(BIN)/pytest -n 2 --dist worksteal $(ARGS)

quick:  ## Run the tests that need no browser and are not marked slow. Installs nothing
	$(BIN)/pytest -n 2 --dist worksteal -m "not browser and not slow" $(ARGS)

lint: setup  ## Check style, types and layering
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: setup browser  ## Measure each speed goal beside its baseline
	$(BIN)/python -m benchmarks $(ARGS)

pictures: setup browser  ## Take the README's and the gallery's pictures from the real app
	$(BIN)/python docs/pictures.py

browser:
	@sh .ci/install-chromium

.uv/bin/uv:
	python3 -m pip install --quiet --target .uv uv

.venv/.installed: pyproject.toml | $(UV)
	@test -x $(BIN)/python || $(UV) venv --quiet --python 3.11 .venv || $(UV) venv --quiet --python python3 .venv
	@$(BIN)/python .ci/check_compiler.py
	$(UV) pip install --quiet --python $(BIN)/python --editable . --group dev
	@$(BIN)/playground magma install || echo "Warning: MAGMA is not installed. All else works without it." >&2
	@touch $@
