#!/usr/bin/env bash
# Runs a command with a container engine: Docker if one answers, or else a Podman of our own, which
# keeps everything in build/containers and needs no registry.
#
#   engine.sh COMMAND...
#
# The command finds the engine's program in $ENGINE, and a Debian 12 image in $BASE_IMAGE.
set -euo pipefail
cd "$(dirname "$0")/.."

if docker info >/dev/null 2>&1; then
  export ENGINE=docker BASE_IMAGE=${BASE_IMAGE:-docker.io/library/debian:12-slim}
  exec "$@"
fi
if ((EUID != 0)); then
  echo "engine: no Docker engine answers, and setting Podman up needs root. Start Docker, or run this as root." >&2
  exit 1
fi

scripts/toolchain.sh containers
home=$PWD/build/containers
# A socket's path must be short.
run=$(mktemp -d)
service=
trap '[[ -z $service ]] || kill "$service"; rm -rf "$run"' EXIT
mkdir -p "$home"
cat >"$home/containers.conf" <<EOF
[containers]
default_ulimits = ["nofile=4096:4096", "nproc=4096:4096"]
[engine]
runtime = "runc"
cgroup_manager = "cgroupfs"
events_logger = "file"
EOF
# vfs is slow, and works on any file system and inside a container.
cat >"$home/storage.conf" <<EOF
[storage]
driver = "vfs"
graphroot = "$home/images"
runroot = "/run/splitpen-containers"
EOF
export CONTAINERS_CONF=$home/containers.conf CONTAINERS_STORAGE_CONF=$home/storage.conf
export ENGINE=podman BASE_IMAGE=localhost/debian:12 DOCKER_HOST=unix://$run/socket
export TESTCONTAINERS_RYUK_DISABLED=true TESTCONTAINERS_CHECKS_DISABLE=true

if ! podman image exists "$BASE_IMAGE"; then
  echo "engine: making a Debian 12 image from this machine's mirror" >&2
  # shellcheck disable=SC2016 # $(REPO_URI) is apt's placeholder
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Codename: bookworm' 'Origin: Debian' | sed -n 1p)
  debootstrap --variant=minbase bookworm "$run/root" "$mirror" >"$home/debootstrap.log"
  tar -C "$run/root" --exclude '*.deb' -c . | podman import --quiet - "$BASE_IMAGE" >/dev/null
fi

podman system service --time 0 "$DOCKER_HOST" 2>"$home/service.log" &
service=$!
until [[ -S $run/socket ]]; do kill -0 "$service" && sleep 0.1 || exit 1; done
"$@"
