# What the demos share. It sets up a folder, $work, and a way to show commands.
# shellcheck shell=bash
PATH=$PWD/build/dist/bin:$PATH
[[ -x build/dist/bin/splitpen ]] || { echo "demo: there is no build/dist; run make build" >&2 && exit 1; }

work=$(mktemp -d)
export XDG_CACHE_HOME=$work/cache
# The one process that a demo runs in the background.
server=
clean_up() {
  trap '' INT TERM HUP
  [[ -z $server ]] || { kill "$server" && wait "$server"; } 2>/dev/null || true
  [[ ! -f $work/pair/dev.lock ]] || splitpen dev down --dir "$work/pair" 2>/dev/null
  rm -rf "$work"
}
trap clean_up EXIT
trap 'exit 130' INT TERM HUP

say() { printf '\n%s\n' "$*"; }
fail() { echo "demo: $*" >&2 && exit 1; }

# run COMMAND [PATTERN]: shows a command as it would be typed, and the matching lines of its output.
run() {
  echo "  \$ $1"
  eval "$1" >output 2>&1 || fail "$(cat output)"
  (($# == 1)) || grep -E "$2" output | sed 's/^/    /' || fail "unexpected output: $(cat output)"
}
