#!/usr/bin/env bash
# Builds build/card/splitpen.cap for Java Card 3.0.5, with the kit that JC_HOME names.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=/dev/null
source build/tools/env
api=${JC_HOME:-}/lib/api_classic-3.0.5.jar
if [[ ! -f $api ]]; then
  echo "cap: set JC_HOME to Oracle's Java Card Development Kit Tools, 25.0 or later. Their licence is yours to accept, so make does not fetch them." >&2
  exit 1
fi

out=$PWD/build/card
aid=0xf0:0x53:0x70:0x6c:0x69:0x74:0x70:0x65:0x6e
rm -rf "$out"
javac -g --release 8 -Xlint:-options -cp "$api" -d "$out/classes" card/src/main/java/org/splitpen/card/applet/*.java
# Without -i, the converter refuses any use of int.
java "-Djc.home=$JC_HOME" -cp "$JC_HOME/lib/*" com.sun.javacard.converter.Main -target 3.0.5 -nobanner \
  -classdir "$out/classes" -d "$out" -out CAP -applet "$aid:0x01" org.splitpen.card.applet.CardApplet \
  org.splitpen.card.applet "$aid" 1.0 >&2
mv "$out/org/splitpen/card/applet/javacard/applet.cap" "$out/splitpen.cap"
rm -r "$out/classes" "$out/org"
echo "cap: built build/card/splitpen.cap" >&2
