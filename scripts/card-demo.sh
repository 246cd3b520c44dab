#!/usr/bin/env bash
# Signs with a simulated card while the cosigner is off. Leaves key.pub, message and message.sig in build/demo.
# shellcheck disable=SC2016 # `run` expands what it shows
set -euo pipefail
cd "$(dirname "$0")/.."
out=$PWD/build/demo
# shellcheck source=scripts/show.sh
source scripts/show.sh

say "Start pcscd with a virtual reader, and in it the applet on jCardSim. A simulated card protects nothing."
mkdir "$work/reader"
scripts/card-reader.sh "$work/reader" &
server=$!
export PCSCLITE_CSOCK_NAME=$work/reader/pcscd.comm
rm -rf "$out"
cd "$work"

say "Start a coordinator and a cosigner, and make a key."
run 'splitpen dev up --dir pair'
run 'eval "$(splitpen dev env --dir pair)"'
run 'splitpen key create release' '^(curve|holders)'
run 'splitpen key public release > key.pub'
run 'splitpen key uri release --pem > release.key'
kill -0 "$server" 2>/dev/null || fail "the virtual reader did not start; it needs user, mount and network namespaces"

say "At the cosigner, enrol the card and give it presignatures."
run 'export SPLITPEN_CARD_PIN=$(openssl rand -hex 4)'
run 'splitpen card enrol release --profile "$SPLITPEN_COSIGNER_PROFILE"' 'is enrolled'
run 'splitpen card provision release --profile "$SPLITPEN_COSIGNER_PROFILE"' 'new presignatures'

say "Stop the cosigner, and sign with OpenSSL and the card."
run 'splitpen dev stop cosigner --dir pair'
echo "Signed with a card." >message
run 'openssl dgst -sha256 -sign release.key -out message.sig message'
OPENSSL_CONF=/dev/null run 'openssl dgst -sha256 -verify key.pub -signature message.sig message' Verified
run 'splitpen card status release' '^(presignatures|signatures)'

mkdir -p "$out"
cp key.pub message message.sig "$out"
say "The parties, the card and their key are deleted. build/demo has key.pub, message and message.sig."
