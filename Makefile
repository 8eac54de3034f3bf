PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check
# The Pi's OpenCV, so that the tests and figures are of what a Pi runs.
INSTALL := $(PIP) install --no-compile --prefer-binary --constraint systemd/constraints.txt
SUDO := $(if $(filter 0,$(shell id -u)),,sudo)

# The tests start many stations, each of which would otherwise compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run station install uninstall test pytest lint bench bench-year robots soak school-trial install-trial machine-trial arm-trial windows-trial always

# The simulated station. ARGS="--port 9000" passes flags on.
run: $(VENV)/.installed
	$(BIN)/mathtray run --sim --open $(ARGS)

# The real station, with this computer's camera.
station: $(VENV)/.installed
	$(BIN)/mathtray run --open $(ARGS)

# The appliance, on a Raspberry Pi. ARGS="--name room-4" passes flags on.
install:
	$(SUDO) systemd/install.sh $(ARGS)

uninstall:
	$(SUDO) systemd/uninstall.sh

test: $(VENV)/.test-tools
	$(MAKE) --no-print-directory --jobs 2 lint pytest

# Three workers fill two cores, and in this order the long browser tests start first.
pytest: $(VENV)/.test-tools
	sh tools/install-browser.sh $(BIN)/python
	sh tools/install-systemd-analyze.sh
	sh tools/install-broker.sh $(BIN)
	$(BIN)/pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder $(ARGS)

lint: $(VENV)/.test-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/shellcheck --external-sources start systemd/*.sh tools/*.sh tools/*_trial/*.sh

bench: $(VENV)/.test-tools
	$(BIN)/python -m tools.benchmarks.solver
	$(BIN)/python -m tools.benchmarks.station
	$(BIN)/python -m tools.benchmarks.answers
	$(BIN)/python -m tools.benchmarks.lanes
	$(BIN)/python -m tools.benchmarks.aiming
	$(BIN)/python -m tools.benchmarks.knowledge
	$(BIN)/python -m tools.benchmarks.dashboard
	$(BIN)/python -m tools.benchmarks.classes
	$(BIN)/python -m tools.benchmarks.files
	$(BIN)/python -m tools.benchmarks.doctor
	$(BIN)/python -m tools.benchmarks.watcher
	$(BIN)/python -m tools.benchmarks.throws
	$(BIN)/python -m tools.benchmarks.camera_faults
	$(BIN)/python -m tools.benchmarks.rows
	$(BIN)/python -m tools.benchmarks.vision
	$(MAKE) bench-year

# A school's year is built once, in a folder that goes afterwards. Ten times it needs 6 GB of disk.
bench-year: $(VENV)/.test-tools
	year=$$(mktemp -d) && trap 'rm -r "$$year"' EXIT && \
	$(BIN)/python -m tools.benchmarks.school_year "$$year" && \
	$(BIN)/python -m tools.benchmarks.reports "$$year" && \
	$(BIN)/python -m tools.benchmarks.reports "$$year" --scale 10 && \
	$(BIN)/python -m tools.benchmarks.records "$$year"

# 1,000 games of each kind under random options, and the fact games with skills mixed.
robots: $(VENV)/.installed
	$(BIN)/python -m tools.benchmarks.robot_games
	$(BIN)/python -m tools.benchmarks.mixed_skills

soak: $(VENV)/.test-tools
	$(BIN)/python -m tools.soak $(ARGS)

# A hub and its stations on loopback. ARGS="faults=20 calls" runs those parts alone.
school-trial: $(VENV)/.test-tools
	sh tools/install-broker.sh $(BIN)
	$(BIN)/python -m tools.school_trial $(ARGS)

# Installs for real in a Debian root of each release. ARGS=trixie tries one.
install-trial:
	$(SUDO) tools/install_trial/run.sh $(ARGS)

# Boots the installed station in QEMU. ARGS="screen panel" runs those stages alone.
machine-trial: $(VENV)/.test-tools
	$(SUDO) $(BIN)/python -m tools.machine_trial $(ARGS)

# Runs the installed package under qemu-user, or Wine. ARGS="--only readings" plays no games.
arm-trial: $(VENV)/.test-tools
	$(BIN)/python -m tools.platform_trial aarch64 $(ARGS)

windows-trial: $(VENV)/.test-tools
	$(BIN)/python -m tools.platform_trial windows $(ARGS)

# Checked every time, but written only when the environment is made, so only then is all reinstalled.
# An environment that works is kept, unless PYTHON is given and names another Python than its own.
$(VENV)/pyvenv.cfg: always
	@$(PYTHON) tools/prepare_environment.py $(VENV) $(if $(filter file,$(origin PYTHON)),,--must-be-mine)

$(VENV)/.installed: pyproject.toml systemd/constraints.txt $(VENV)/pyvenv.cfg
	$(INSTALL) --editable .
	touch $@

# picamera2 cannot be imported off a Pi, so it stays off the path; tests read its signatures.
$(VENV)/.test-tools: $(VENV)/.installed
	$(INSTALL) --editable '.[test]'
	$(PIP) install --no-deps --upgrade --target $(VENV)/reference picamera2==0.3.36
	touch $@
