# Sourced by the scripts in scripts/. It moves to the root of the checkout.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

# Where scripts/setup puts pnpm on a machine that lacks it.
TOOLS=$PWD/build/tools
PATH=$TOOLS/node_modules/.bin:$PATH:/usr/sbin

say() { echo "gpuvitals: $*" >&2; }

# need COMMAND=PACKAGE[,PACKAGE]...
# Installs the Debian packages of the commands that are missing, where it may; else names them and fails.
need() {
  local entry packages=() as_root=()
  for entry in "$@"; do
    if ! command -v "${entry%%=*}" >/dev/null; then
      IFS=, read -ra names <<<"${entry#*=}"
      packages+=("${names[@]}")
    fi
  done
  ((${#packages[@]})) || return 0

  ((EUID == 0)) || as_root=(sudo -n)
  if command -v apt-get >/dev/null && "${as_root[@]}" true 2>/dev/null; then
    say "installing ${packages[*]}"
    "${as_root[@]}" apt-get update -qq >&2 &&
      "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${packages[@]}" >/dev/null && return 0
  fi
  say "please install these (Debian's names): ${packages[*]}"
  return 1
}
