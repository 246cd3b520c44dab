#!/usr/bin/env bash
# Makes the party at its first start, and serves.
#
#   splitpen-party coordinator|cosigner [OPTION OF init]...
set -euo pipefail
if [[ ! ${1:-} =~ ^(coordinator|cosigner)$ ]]; then
  echo "usage: IMAGE coordinator|cosigner [OPTION OF init]...; for the command, give --entrypoint splitpen" >&2
  exit 2
fi

dir=/var/lib/splitpen/party
[[ -f $dir/splitpen.yaml ]] || splitpen "$1" init --dir "$dir" "${@:2}" >&2
exec splitpen "$1" serve --dir "$dir"
