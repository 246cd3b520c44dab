#!/usr/bin/env bash
# Finds what Splitpen needs, and on Debian 12 installs what is missing.
#
#   toolchain.sh build|test|test-all|containers|card
#
# Writes build/tools/env, which the other scripts read.
set -euo pipefail
cd "$(dirname "$0")/.."
tools=$PWD/build/tools
purpose=${1:-}
if [[ ! $purpose =~ ^(build|test|test-all|containers|card)$ ]]; then
  echo "usage: toolchain.sh build|test|test-all|containers|card" >&2
  exit 2
fi
PATH=$PATH:/usr/sbin:/sbin:${HOME:-}/.cargo/bin
mkdir -p "$tools"

say() { echo "toolchain: $*" >&2; }
has() { command -v "$1" >/dev/null; }
has_library() { ldconfig -p | grep "$1" >/dev/null; }
has_softhsm() { compgen -G '/usr/lib*/*/libsofthsm2.so' >/dev/null || has_library libsofthsm2; }
has_postgres() { compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || has initdb; }
has_engine() { [[ -f $(openssl version -e | cut -d'"' -f2)/pkcs11.so ]]; }
is_debian_12() { grep -qsx 'VERSION_CODENAME=bookworm' /etc/os-release && has apt-get; }

has_rust() {
  has cargo && [[ $(cargo --version 2>/dev/null) =~ ^cargo\ 1\.([0-9]+) ]] && ((BASH_REMATCH[1] >= 95))
}

has_go() {
  has go && [[ $(go version 2>/dev/null) =~ ^go\ version\ go1\.([0-9]+) ]] && ((BASH_REMATCH[1] >= 26))
}

has_provider() {
  [[ -f $tools/ossl-modules/pkcs11.so ]] ||
    { has openssl && [[ -f $(openssl version -m | cut -d'"' -f2)/pkcs11.so ]]; }
}

find_jdk() {
  local home
  for home in "${JAVA_HOME:-}" "$tools/jdk/lib/jvm" /usr/lib/jvm/*; do
    if [[ -x $home/bin/jlink ]] && grep -qs '^JAVA_VERSION="25' "$home/release"; then
      echo "$home"
      return
    fi
  done
  return 1
}

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif has sudo; then
    sudo "$@"
  else
    say "this needs root, and there is no sudo. As root, run: $*"
    exit 1
  fi
}

apt_install() { as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@" >&2; }

# Debian starts a server as it installs it, and at every boot. The tests start their own, on
# loopback, so the services that we add stay off.
install_packages() (
  policy=/usr/sbin/policy-rc.d
  if ((${#services[@]})) && [[ ! -e $policy ]]; then
    trap 'as_root rm -f "$policy"' EXIT
    printf '#!/bin/sh\nexit 101\n' | as_root install -m 755 /dev/stdin "$policy"
  fi
  status=0
  apt_install "${packages[@]}" || status=$?
  for service in "${services[@]}"; do
    [[ -x /etc/init.d/$service ]] || continue
    say "leaving the service $service switched off"
    as_root update-rc.d "$service" disable >&2
    # The machine's own policy may have let it start.
    as_root invoke-rc.d --quiet "$service" stop >&2
  done
  exit "$status"
)

# Unpacks one package from a source of our own, which leaves the system's sources alone.
unpack() {
  local source=$1 package=$2 into=$3 apt
  apt=$(mktemp -d)
  mkdir -p "$apt/lists/partial" "$into"
  echo "$source" >"$apt/sources.list"
  local private=(-qq -o "Dir::Etc::SourceList=$apt/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt" -o "APT::Sandbox::User=$(id -un)")
  apt-get "${private[@]}" update >&2
  (cd "$apt" && apt-get "${private[@]}" download "$package" >&2)
  dpkg -x "$apt"/*.deb "$into"
  rm -rf "$apt"
}

# debian SUITE: its line for a list of sources.
debian() {
  local mirror
  # shellcheck disable=SC2016 # $(REPO_URI) is apt's placeholder
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Codename: bookworm' 'Origin: Debian' | sed -n 1p)
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $1 main"
}

# Installed, the virtual reader would have the system's pcscd listen on every interface.
install_reader() {
  say "unpacking pcscd and vsmartcard-vpcd into build/tools"
  unpack "$(debian bookworm)" vsmartcard-vpcd "$tools/card"
  unpack "$(debian bookworm)" pcscd "$tools/card"
}

install_provider() {
  say "unpacking pkcs11-provider from bookworm-backports into build/tools"
  unpack "$(debian bookworm-backports)" pkcs11-provider "$tools/pkcs11-provider"
  mkdir -p "$tools/ossl-modules"
  cp -L "$tools"/pkcs11-provider/usr/lib/*/ossl-modules/pkcs11.so "$tools/ossl-modules/"
}

# Debian 12 has no JDK 25 of its own.
install_jdk() {
  if has micromamba; then
    say "installing OpenJDK 25 from conda-forge into build/tools"
    micromamba create -q -y -p "$tools/jdk" -c conda-forge 'openjdk=25' >&2
  else
    say "installing Temurin JDK 25 from Adoptium's repository, which Debian's extrepo enables"
    apt_install extrepo
    as_root extrepo enable temurin
    as_root apt-get -qq update >&2
    apt_install temurin-25-jdk
  fi
}

# Debian 12 has no cosign, and conda-forge's cannot load a PKCS#11 module.
build_cosign() {
  if ! has_go && has micromamba; then
    say "installing Go from conda-forge into build/tools"
    micromamba create -q -y -p "$tools/go" -c conda-forge 'go-nocgo=1.26' >&2
    PATH=$tools/go/bin:$PATH
  fi
  if ! has_go; then
    say "missing: Go 1.26 or later, to build cosign. Install it, then run make again."
    exit 1
  fi
  say "building cosign with PKCS#11 support into build/tools, which takes some minutes"
  GOBIN=$tools/bin CGO_ENABLED=1 CC=cc \
    go install -tags pkcs11key github.com/sigstore/cosign/v3/cmd/cosign@v3.1.1
}

names=()
packages=()
services=()
# need NAME PACKAGES TEST...
need() {
  local name=$1 debian
  read -ra debian <<<"$2"
  shift 2
  "$@" >/dev/null 2>&1 && return
  names+=("$name")
  packages+=("${debian[@]}")
}

# need_server COMMAND PACKAGE SERVICE
need_server() {
  has "$1" || services+=("$3")
  need "$1" "$2" has "$1"
}

need "a C compiler" "gcc libc6-dev" has cc
need "binutils" binutils has objcopy
need "CA certificates" ca-certificates compgen -G '/etc/ssl/certs/*'
need "zip" zip has zip
need "unzip" unzip has unzip
need "Maven" maven has mvn
need "Rust 1.95 or later" "rustc-web cargo-web" has_rust
need "OpenSSL 3" openssl has openssl
need "SoftHSM 2" softhsm2 has_softhsm
need "libsecp256k1" libsecp256k1-1 has_library libsecp256k1.so
need "GMP" libgmp10 has_library libgmp.so.10
need "JDK 25" "" find_jdk
need "pkcs11-provider" "" has_provider
if [[ $purpose == containers ]]; then
  need "Podman" "podman buildah runc" has podman
  need "Compose" docker-compose has docker-compose
  need "Podman's DNS" "golang-github-containernetworking-plugin-dnsname dnsmasq-base" test -x /usr/lib/cni/dnsname
  need "debootstrap" debootstrap has debootstrap
elif [[ $purpose == test* ]]; then
  need "softhsm2-util" softhsm2 has softhsm2-util
  need_server nginx nginx-light nginx
  need "OpenSC's pkcs11-tool" opensc has pkcs11-tool
  has_postgres || services+=(postgresql)
  need "PostgreSQL" postgresql has_postgres
  need "p11-kit" "p11-kit p11-kit-modules" has p11-kit
  need "PARI/GP" pari-gp has gp
  need "curl" curl has curl
  need "Chromium" "chromium fonts-dejavu-core" has chromium
  need "ShellCheck" shellcheck has shellcheck
  need "rustfmt" rustfmt-web cargo fmt --version
  need "Clippy" rust-web-clippy cargo clippy --version
fi
if [[ $purpose == card || $purpose == test-all ]]; then
  need "the PC/SC library" libpcsclite1 has_library libpcsclite.so.1
  need "ip" iproute2 compgen -G "/*bin/ip"
  need "pcscd and vsmartcard's virtual reader" "" test -x "$tools/card/usr/sbin/pcscd"
fi
if [[ $purpose == test-all ]]; then
  need_server haproxy haproxy haproxy
  need_server sshd openssh-server ssh
  need_server docker-registry docker-registry docker-registry
  need "OpenSSH's client" openssh-client has ssh-agent
  need "git" git has git
  need "man" man-db has mandb
  need "faketime" faketime has faketime
  need "GnuTLS's p11tool" gnutls-bin has p11tool
  need "libp11's OpenSSL engine" libengine-pkcs11-openssl has_engine
  need "lego" lego has lego
  need "Pebble" pebble has pebble-challtestsrv
  need "osslsigncode" osslsigncode has osslsigncode
  need "Apache httpd" apache2-bin has apache2
  need "BIND's dnssec-verify" bind9-utils has dnssec-verify
  need "ldns-signzone" ldnsutils has ldns-signzone
  need_server promtool prometheus prometheus
  need_server openvpn openvpn openvpn
fi

if ((${#names[@]})); then
  missing=$(printf '%s, ' "${names[@]}")
  if ! is_debian_12; then
    say "missing: ${missing%, }."
    say "Install these, then run make again. Only on Debian 12 are they installed for you."
    exit 1
  fi
  say "missing: ${missing%, }"
  as_root apt-get -qq update >&2 || say "a package source did not answer; going on with the others"
  if ((${#packages[@]})); then
    say "installing Debian's ${packages[*]}"
    install_packages
  fi
  find_jdk >/dev/null || install_jdk
  has_provider || install_provider
  [[ $purpose != card && $purpose != test-all || -x $tools/card/usr/sbin/pcscd ]] || install_reader
fi
[[ $purpose != test-all || -x $tools/bin/cosign ]] || build_cosign

jdk=$(find_jdk)
{
  printf 'export JAVA_HOME=%q\n' "$jdk"
  # shellcheck disable=SC2016 # expanded by whoever reads the file
  echo 'export PATH=$JAVA_HOME/bin:$PATH:/usr/sbin:${HOME:-}/.cargo/bin'
} >"$tools/env"
