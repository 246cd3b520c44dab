#!/usr/bin/env bash
# Shows the main job with build/dist. Leaves key.pub, message and message.sig in build/demo.
# shellcheck disable=SC2016 # `run` expands what it shows
set -euo pipefail
cd "$(dirname "$0")/.."
out=$PWD/build/demo
# shellcheck source=scripts/show.sh
source scripts/show.sh

# plan ARGUMENTS: plans a ceremony, and keeps the words that its organiser would read aloud.
plan() {
  run "splitpen ceremony plan $1" '^words'
  words=$(sed -n 's/^words  *//p' output)
}

# go_round FOLDER DIR...: takes a ceremony's folder to each participant in turn.
go_round() {
  local folder=$1 dir
  shift
  echo "  \$ splitpen ceremony next $folder --dir DIR    # for $*"
  for dir; do
    splitpen ceremony next "$folder" --dir "$dir" --words "$words" --no-retype \
      --passphrase-file passphrase >output 2>&1 || fail "$(cat output)"
  done
}

rm -rf "$out"
cd "$work"

say "Start a coordinator and a cosigner. For real use, they go on two machines."
run 'splitpen dev up --dir pair'
run 'eval "$(splitpen dev env --dir pair)"'

say "Make a key. Each party draws its own share, and the two never meet."
run 'splitpen key create demo' '^(curve|holders)'
run 'splitpen key public demo > key.pub'
run 'splitpen key uri demo --pem > demo.key'

say "Sign with OpenSSL, to which demo.key is a key on a PKCS#11 token."
echo "Signed by a key that no machine holds." >message
run 'openssl dgst -sha256 -sign demo.key -out message.sig message'

say "Verify with an OpenSSL that knows nothing of Splitpen."
OPENSSL_CONF=/dev/null run 'openssl dgst -sha256 -verify key.pub -signature message.sig message' Verified

say "Serve TLS with the same key."
run 'openssl req -x509 -key demo.key -subj /CN=localhost -out demo.crt'
echo '  $ openssl s_server -accept 127.0.0.1:0 -www -cert demo.crt -key demo.key &'
touch server.log # The loop may read it before the job has opened it.
openssl s_server -accept 127.0.0.1:0 -www -cert demo.crt -key demo.key >server.log 2>&1 </dev/null &
server=$!
for _ in {1..200}; do
  address=$(sed -n 's/^ACCEPT //p' server.log)
  [[ -z $address ]] || break
  sleep 0.05
done
[[ -n $address ]] || fail "openssl s_server did not start: $(cat server.log)"
OPENSSL_CONF=/dev/null run "openssl s_client -connect $address -CAfile demo.crt -verify_return_error -brief" \
  '^(Protocol version|Signature type|Verification):' </dev/null

say "Stop the cosigner. The coordinator cannot sign alone."
run 'splitpen dev stop cosigner --dir pair'
echo '  $ splitpen sign demo message --out alone.sig'
status=0
splitpen sign demo message --out alone.sig 2>output || status=$?
[[ $status == 4 && ! -e alone.sig ]] || fail "signing did not fail for want of the cosigner: $(cat output)"
sed -n '1s/^/    /p' output
run 'splitpen dev start cosigner --dir pair'

say "Give three custodians a sheet each. Flags stand in for what they would say and type."
(umask 077 && echo "only for the demo" >passphrase)
for custodian in ana bo cy; do
  run "splitpen custodian init $custodian --dir $custodian --passphrase-file passphrase"
done
plan 'setup setup --name vault --threshold 2 {ana,bo,cy}/identity.json'
go_round setup ana bo cy ana bo cy ana bo cy
run 'splitpen committee add setup/committee.json --words "$words" --profile pair/cosigner/admin.profile'
run 'splitpen committee add setup/committee.json --words "$words"'
committee_words=$words
for _ in {1..60}; do
  shown=$(splitpen key show demo --json --profile pair/cosigner/admin.profile)
  [[ ! $shown =~ \"backed_up\"\ *:\ *true ]] || break
  sleep 0.5
done

say "Destroy the coordinator, with its HSM and its database."
run 'splitpen dev stop coordinator --dir pair'
url=$(sed -n 's/^url: //p' pair/coordinator/splitpen.yaml)
run 'rm -r pair/coordinator'

say "Two of the three custodians restore its share to a new one. The key is never assembled."
run 'splitpen kit export --out kit --profile pair/cosigner/admin.profile'
run "splitpen coordinator init --dir pair/coordinator --url $url"
plan 'restore restore --kit kit --holder coordinator --to pair/coordinator/identity.json'
go_round restore pair/coordinator ana cy pair/coordinator
run 'splitpen dev start coordinator --dir pair'
words=$committee_words
run 'splitpen committee add setup/committee.json --words "$words"'
run 'invitation=$(splitpen invite coordinator --role coordinator --replace --profile pair/cosigner/admin.profile)'
run 'splitpen pair "$invitation" --replace'
run 'splitpen key enable demo'

say "Sign again, with the same key file and under the same public key."
run 'rm message.sig; openssl dgst -sha256 -sign demo.key -out message.sig message'
OPENSSL_CONF=/dev/null run 'openssl dgst -sha256 -verify key.pub -signature message.sig message' Verified

mkdir -p "$out"
cp key.pub message message.sig "$out"
say "The parties and their key are deleted. build/demo has key.pub, message and message.sig."
