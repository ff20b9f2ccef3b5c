# Sourced by bin/pesterbox and bin/test, which set $root and call `set_up REQUIREMENTS [PACKAGE...]`.

venv="$root/.venv"

say() { echo "pesterbox: $*" >&2; }

has() { command -v "$1" >/dev/null 2>&1; }

find_python() {
  for candidate in python3 python3.13 python3.12 python3.11; do
    if "$candidate" -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      echo "$candidate"
      return
    fi
  done
  return 1
}

missing_debian_packages() {
  find_python >/dev/null || set -- "$@" python3 python3-venv ca-certificates
  has google-chrome || [ -n "${PESTERBOX_CHROME:-}" ] || set -- "$@" chromium chromium-sandbox chromium-headless-shell
  has pg_ctl || [ -n "${DATABASE_URL:-}${PESTERBOX_PG_CTL:-}" ] || set -- "$@" postgresql
  for package in "$@" xvfb $(cut -d: -f1 "$root/pesterbox_server/fonts.txt"); do
    [ "$(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || printf ' %s' "$package"
  done
}

# Elsewhere, Pesterbox uses the programs that it finds, and names any that it lacks.
install_debian_packages() {
  grep -qsx 'ID=debian' /etc/os-release || return 0
  missing=$(missing_debian_packages "$@")
  [ -n "$missing" ] || return 0
  install="apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends$missing"
  if [ "$(id -u)" = 0 ]; then
    say "installing$missing"
    sh -c "$install" >/dev/null || { say "apt-get could not install$missing."; exit 1; }
  elif has sudo && [ -t 0 ] && printf 'Install%s with sudo? [y/N] ' "$missing" >&2 && read -r reply && [ "$reply" = y ]; then
    sudo sh -c "$install" >&2
  else
    say "some system packages are missing. Run: sudo apt-get update && sudo apt-get install$missing"
  fi
}

install_python_packages() {
  python=$(find_python) || { say "Python 3.11 or newer, with its venv module, was not found. Install it."; exit 1; }
  say "installing Python packages in $venv"
  "$venv/bin/python" -m pip --version >/dev/null 2>&1 || "$python" -m venv --clear "$venv"
  { "$venv/bin/python" -m pip install -q -r "$root/$1" && "$venv/bin/python" -m pip install -q --no-deps -e "$root"; } >&2 ||
    { say "pip could not install $1; its error is above."; exit 1; }
}

# At the versions that the tests use, for any package that they pin.
add_packages() {
  say "installing $* in $venv"
  "$venv/bin/python" -m pip install -q -c "$root/requirements-dev.txt" "$@" >&2 ||
    { say "pip could not install $*; its error is above."; exit 1; }
}

# These pin versions that the rest can't share, so each has an environment of its own, as $apart/NAME.
apart="$venv/apart"

is_apart() { [ -f "$root/requirements/$1.txt" ]; }

install_apart() {
  wanted=$({ echo "$root"; cat "$root/requirements/$1.txt" "$root/pyproject.toml"; } | cksum)
  (
    has flock && flock 9
    [ "$(cat "$apart/$1.done" 2>/dev/null)" != "$wanted" ] || exit 0
    say "installing $1 in $apart/$1"
    "$venv/bin/python" -m venv --clear --without-pip "$apart/$1"
    "$venv/bin/python" -m pip --python "$apart/$1/bin/python" install -q --no-deps --no-compile \
      -r "$root/requirements/$1.txt" -e "$root" >&2 || { say "pip could not install $1; its error is above."; exit 1; }
    echo "$wanted" >"$apart/$1.done"
  ) 9<"$root/requirements/$1.txt" || exit 1
}

add_extra() {
  pinned=$(grep "^$1==" "$root/requirements-dev.txt")
  [ "$(cat "$venv/$1.done" 2>/dev/null)" = "$pinned" ] || (
    has flock && flock 9
    add_packages "$1"
    echo "$pinned" >"$venv/$1.done"
  ) 9<"$root/bin/setup.sh" || exit 1
}

# The one that this command line needs, if any.
add_extra_for() {
  case " $* " in
    " mcp "*) add_extra mcp ;;
    " export "*"--format"[\ =]trajectories*) ;;
    " export "*"--format"*) add_extra pyarrow ;;
    *" --agent"[\ =]anthropic:*) add_extra anthropic ;;
    *" --agent"[\ =]openai:* | *" --agent"[\ =]chat:*) add_extra openai ;;
  esac
}

set_up() {
  stamp="$venv/$1.done"
  wanted=$({ echo "$root"; cd "$root" && cat "$1" pyproject.toml bin/setup.sh pesterbox_server/fonts.txt; } | cksum)
  is_done() { [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ]; }
  is_done || (
    has flock && flock 9  # two first starts at once
    is_done && exit
    requirements=$1
    shift
    install_debian_packages "$@"
    install_python_packages "$requirements"
    echo "$wanted" >"$stamp"
  ) 9<"$root/bin/setup.sh" || exit 1
}
