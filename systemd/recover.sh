#!/bin/bash
# Waits for the installer to end, and undoes whatever it left half done. It also runs at start-up.
set -euo pipefail
# shellcheck source=systemd/releases.sh
source "$(dirname "$(readlink -f "$0")")/releases.sh"

take_lock --exclusive
tidy_up
