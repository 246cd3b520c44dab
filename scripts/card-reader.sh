#!/usr/bin/env bash
# Runs a pcscd of its own, with a simulated card in a virtual reader, until it is ended.
#
#   card-reader.sh DIR
#
# Programs reach it with PCSCLITE_CSOCK_NAME=DIR/pcscd.comm. The system's pcscd is left alone.
# Ending the process in DIR/card.pid pulls the card out.
set -euo pipefail
dir=$(realpath "${1:?usage: card-reader.sh DIR}")
# The reader listens on every interface, so it gets a network with nothing but its own loopback.
[[ ${2-} == inside ]] || exec unshare --map-root-user --mount --net "$0" "$dir" inside
cd "$(dirname "$0")/.."
# shellcheck source=/dev/null
source build/tools/env
class_path=$PWD/card/target/classes:$(<card/target/classpath)
tools=$PWD/build/tools/card
PATH=$PATH:/usr/sbin:/sbin ip link set lo up
cd "$dir"

# pcscd has its socket at a fixed path, which here is DIR. It finds no driver for a real reader.
mount -t tmpfs none /run
[[ ! -d /usr/lib/pcsc ]] || mount -t tmpfs none /usr/lib/pcsc
ln -s "$dir" /run/pcscd
ln -s "$tools" /run/tools
port=35963
mkdir -p readers
cat >readers/virtual <<END
FRIENDLYNAME "Virtual reader"
DEVICENAME /dev/null:$port
LIBPATH /run/tools/usr/lib/pcsc/drivers/serial/libifdvpcd.so
END

children=()
trap 'kill "${children[@]}" 2>/dev/null || true; wait' EXIT
trap 'exit 0' INT TERM HUP
java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -cp "$class_path" \
  org.splitpen.card.simulator.VirtualCard "$port" >card.log 2>&1 &
children+=($!)
echo $! >card.pid
setpriv --pdeathsig KILL /run/tools/usr/sbin/pcscd --foreground --config /run/pcscd/readers >pcscd.log 2>&1 &
children+=($!)
wait $! || { cat pcscd.log >&2 && exit 1; }
