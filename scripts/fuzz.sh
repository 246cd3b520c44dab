#!/usr/bin/env bash
# Runs every Jazzer target on new inputs.
#
#   fuzz.sh [TIME [MODULE]]      TIME is for each target, such as 5s or 10m
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=/dev/null
source build/tools/env
duration=${1:-5s}

# The methods of a class that are marked @FuzzTest.
targets_in() { sed -nE '/@FuzzTest/,/void /s/.*void (\w+)\(.*/\1/p' "$1"; }

mapfile -t files < <(find ./*/src/test -path "./${2:-*}/*" -name '*FuzzTest.java' | sort)
((${#files[@]})) || { echo "fuzz: there is no *FuzzTest in ${2:-any module}" >&2 && exit 1; }

# fuzz DURATION MODULE TARGET. Jazzer fuzzes one target in a JVM, and skips the rest.
fuzz() {
  local log=build/fuzz/$2-$3.log runs
  if ! JAZZER_FUZZ=1 mvn -pl "$2" -am "-Dtest=$3" "-Djazzer.max_duration=$1" "-DtempDir=fuzz-$$" \
    -Dtest.skipTags= -Dtest.skipFuzz=false -Dtest.forks=1 \
    -Dsurefire.failIfNoSpecifiedTests=false -Dmaven.main.skip -Dmaven.resources.skip \
    test-compile surefire:test@fuzz >"$log" 2>&1 || ! runs=$(grep -ao 'Done [0-9]* runs' "$log"); then
    tail -n 60 "$log" >&2
    echo "fuzz: $2 $3 failed; $log has all of its output" >&2
    return 1
  fi
  echo "fuzz: $2 $3: ${runs#Done }"
}
export -f fuzz

# Compiled once, so that the runs, one on each core, write no classes.
mvn --quiet -pl "$(printf '%s\n' "${files[@]}" | cut -d/ -f2 | sort -u | paste -sd,)" -am test-compile
mkdir -p build/fuzz
for file in "${files[@]}"; do
  for method in $(targets_in "$file"); do
    echo "$duration $(cut -d/ -f2 <<<"$file") $(basename "$file" .java)#$method"
  done
done | xargs -L 1 -P "$(nproc)" bash -c 'fuzz "$@"' fuzz
