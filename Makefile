# Each target sets up what it needs in .venv. Only Python 3.11 or later must be installed first,
# and for lint, site and release, Node 18 or later.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
BOARDS := pico pico-w pico2 pico2-w

.PHONY: play flash test test-site test-windows lint messages bench site release images hardware clean

play: .venv/product
	$(BIN)/ejd play $(ARGS)

flash: .venv/product
	$(BIN)/ejd flash $(ARGS)

# The page's tests spend much of their time waiting, so even two cores have room for three.
test: .venv/tools
	$(BIN)/pytest --numprocesses 3 --dist worksteal $(ARGS)

# These two need more than Python: see docs/releasing.md.
test-site: .venv/tools node_modules/.installed
	$(BIN)/python -m release site --no-download
	$(BIN)/pytest --numprocesses 2 --dist worksteal tests/site $(ARGS)
	$(BIN)/python -m pytest -p tests.support.site.page_tests --numprocesses 2 --dist worksteal -m 'not emulator' \
		$(PAGE_TESTS) $(ARGS)

test-windows: .venv/tools
	$(BIN)/pytest tests/windows $(ARGS)

lint: .venv/tools .venv/stubs node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --config-file firmware/mypy.ini
	$(BIN)/lint-imports --no-cache --no-logo
	$(BIN)/python -m tools.messages --check
	for source in firmware/main.py firmware/ejd_device/*.py; do \
		$(BIN)/mpy-cross -o .venv/compiled.mpy $$source || exit 1; done
	npx biome check --error-on-warnings
	npx tsc

messages: .venv/tools
	$(BIN)/python -m tools.messages

bench: .venv/tools
	$(BIN)/python -m benchmarks $(ARGS)

site: .venv/build node_modules/.installed
	$(BIN)/python -m release site $(ARGS)

release: .venv/build node_modules/.installed
	$(BIN)/python -m release all $(ARGS)

images: .venv/product
	mkdir -p dist
	for board in $(BOARDS); do $(BIN)/ejd image --board $$board -o dist/ejd-$$board.uf2 || exit 1; done

hardware: .venv/tools
	$(BIN)/python -m hardware $(ARGS)

clean:
	rm -rf .venv .tools node_modules build dist .mypy_cache .pytest_cache .ruff_cache .hypothesis

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "ejd needs Python 3.11 or later. Install it, or name it: make PYTHON=python3.12" >&2; exit 1; }
	@$(PYTHON) -m venv .venv || \
		{ echo "Python's venv module is missing. On Debian or Ubuntu: sudo apt install python3-venv" >&2; exit 1; }

.venv/product: pyproject.toml | $(BIN)/pip
	$(INSTALL) --editable .
	@touch $@

.venv/build: pyproject.toml | $(BIN)/pip
	$(INSTALL) --editable '.[build]'
	@touch $@ .venv/product

.venv/tools: pyproject.toml | $(BIN)/pip
	$(INSTALL) --editable '.[build,test,lint,hardware]'
	@touch $@ .venv/product .venv/build

# Apart from the other packages, since they replace CPython's own library. See firmware/mypy.ini.
.venv/stubs: | $(BIN)/pip
	$(INSTALL) --upgrade --target .venv/typings 'micropython-rp2-rpi-pico-stubs==1.28.*'
	@touch $@

node_modules/.installed: package.json
	@command -v npm >/dev/null || { echo "This target needs Node 18 or later, with npm." >&2; exit 1; }
	npm install --no-package-lock --no-audit --no-fund --loglevel=error
	@touch $@
