# Sourced by bin/pesterbox and bin/test, which set $root and call `set_up REQUIREMENTS [PACKAGE...]`.

venv="$root/.venv"
os_release=/etc/os-release
conda="${HOME:-}/.conda/envs/pesterbox"
fonts="${XDG_DATA_HOME:-${HOME:-}/.local/share}/fonts/pesterbox"

say() { echo "pesterbox: $*" >&2; }

has() { command -v "$1" >/dev/null 2>&1; }

# pesterbox/conda.py has the same line, and finds the other programs of that environment.
conda_advice() {
  for tool in micromamba mamba conda micromamba; do has "$tool" && break; done
  echo "With no root, get micromamba or conda if you have neither, and run:" \
    "$tool create -y -p ~/.conda/envs/pesterbox --override-channels -c conda-forge" $(cat "$root/pesterbox/conda.txt")
}

find_python() {
  for candidate in python3 python3.13 python3.12 python3.11 "$conda/bin/python3"; do
    if "$candidate" -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      echo "$candidate"
      return
    fi
  done
  return 1
}

release() { sed -n "s/^$1=//p" "$os_release" 2>/dev/null | tr -d '"'; }

not_installed() {
  for package in "$@"; do
    [ "$(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || printf ' %s' "$package"
  done
}

font_packages() { cut -d: -f1 "$root/pesterbox_server/fonts.txt"; }

# Ubuntu's Chromium is a snap, which Pesterbox can't use. There it downloads Chrome, which needs these libraries.
browser_packages() {
  case "$(release ID) $(release VERSION_CODENAME)" in
    "debian "*) echo chromium chromium-sandbox chromium-headless-shell ;;
    "ubuntu focal" | "ubuntu jammy") echo libnss3 libgbm1 libgtk-3-0 libasound2 ;;
    *) echo libnss3 libgbm1 libgtk-3-0t64 libasound2t64 ;;
  esac
}

missing_system_packages() {
  find_python >/dev/null || set -- "$@" python3 python3-venv ca-certificates
  has google-chrome || has microsoft-edge || [ -n "${PESTERBOX_CHROME:-}" ] || set -- "$@" $(browser_packages)
  has pg_ctl || [ -n "${DATABASE_URL:-}${PESTERBOX_PG_CTL:-}" ] || set -- "$@" postgresql
  not_installed "$@" xvfb $(font_packages)
}

# Fonts need no root. These are the same files, so that the sites look as they do on any other machine.
unpack_fonts() (
  missing=$(for package in $(not_installed $(font_packages)); do [ -d "$fonts/$package" ] || printf ' %s' "$package"; done)
  [ -n "$missing" ] || exit 0
  say "unpacking$missing in $fonts"
  scratch=$(mktemp -d) && cd "$scratch" && mkdir -p "$fonts" lists/partial || exit 1
  trap 'rm -rf "$scratch"' EXIT
  apt() { apt-get -qq -o Dir::State::Lists="$scratch/lists" -o Dir::Cache="$scratch" "$@"; }
  apt update >/dev/null 2>&1  # into a folder of our own, since the system's lists may be old or absent
  apt download $missing >&2 || exit 1
  for package in $missing; do
    dpkg-deb -x "$package"_*.deb "$package" && mv "$package/usr/share/fonts" "$fonts/$package" || exit 1
  done
)

agrees_to_sudo() {
  has sudo && [ -t 0 ] && printf 'Install%s with sudo? [y/N] ' "$1" >&2 && read -r reply && [ "$reply" = y ]
}

# Elsewhere, Pesterbox uses the programs that it finds, and names any that it lacks.
install_system_packages() {
  case "$(release ID)" in debian | ubuntu) ;; *) return 0 ;; esac
  missing=$(missing_system_packages "$@")
  [ -n "$missing" ] || return 0
  install="apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends$missing"
  if [ "$(id -u)" = 0 ]; then
    say "installing$missing"
    sh -c "$install" >/dev/null || { say "apt-get could not install$missing."; exit 1; }
    return
  fi
  if [ ! -d "$conda" ]; then  # whoever made that environment has chosen to do without root
    agrees_to_sudo "$missing" && sudo sh -c "$install" >&2 && return
    say "some system packages are missing. With root, run: sudo apt-get update && sudo apt-get install$missing"
  fi
  unpack_fonts || say "the fonts could not be unpacked, so the sites will look different."
}

install_python_packages() {
  python=$(find_python) || { say "Python 3.11 or newer, with its venv module, was not found. $(conda_advice)"; exit 1; }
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
    # Some versions of pip crash as they compare a kernel's release, such as 6.8.0-45-generic, for a Mac's package.
    grep -v '^pyobjc.*platform_release' "$root/requirements/$1.txt" >"$apart/$1.txt"
    "$venv/bin/python" -m pip --python "$apart/$1/bin/python" install -q --no-deps --no-compile \
      -r "$apart/$1.txt" -e "$root" >&2 || { say "pip could not install $1; its error is above."; exit 1; }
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
    install_system_packages "$@"
    install_python_packages "$requirements"
    echo "$wanted" >"$stamp"
  ) 9<"$root/bin/setup.sh" || exit 1
}
