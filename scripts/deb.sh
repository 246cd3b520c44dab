#!/usr/bin/env bash
# Packs build/dist as two Debian packages, in build/deb or in the folder given.
set -euo pipefail
out=$(realpath --canonicalize-missing -- "${1:-$(dirname "$0")/../build/deb}")
cd "$(dirname "$0")/.."
umask 022

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
version=$(build/dist/bin/splitpen --version | cut -d' ' -f2)
libc=$(getconf GNU_LIBC_VERSION | cut -d' ' -f2)

# pack NAME, with the control file's other fields on stdin.
pack() {
  local root=$stage/$1
  install -D -m 644 LICENSE "$root/usr/share/doc/$1/copyright"
  mkdir -p "$root/DEBIAN"
  {
    echo "Package: $1"
    echo "Version: $version"
    echo "Architecture: $(dpkg --print-architecture)"
    echo "Maintainer: ${DEB_MAINTAINER:-The Splitpen project}"
    echo "Installed-Size: $(du -sk "$root" | cut -f1)"
    echo "Section: net"
    echo "Priority: optional"
    cat
  } >"$root/DEBIAN/control"
  # That variable would change the jars' dates, and Java would pass over their class archives.
  env -u SOURCE_DATE_EPOCH dpkg-deb --root-owner-group -Zzstd -z3 --build "$root" "$out" >&2
}

mkdir -p "$out"
rm -f "$out"/splitpen-{client,server}_*.deb

DESTDIR=$stage/splitpen-client PREFIX=/usr scripts/install.sh install 2>"$stage/log" ||
  { cat "$stage/log" >&2 && exit 1; }
rm "$stage/splitpen-client/usr/lib/splitpen/lock"
gzip -9n "$stage"/splitpen-client/usr/share/man/man1/*

server=$stage/splitpen-server
archive=$(cd "$stage/splitpen-client" && echo usr/lib/splitpen/build-*/archive)
mkdir -p "$server/$archive" "$server/lib/systemd/system"
mv "$stage/splitpen-client/$archive/server.jsa" "$server/$archive"
for role in coordinator cosigner; do
  sed "s/@ROLE@/$role/g" ops/debian/party.service >"$server/lib/systemd/system/splitpen-$role.service"
done
install -D -m 644 -t "$server/usr/share/splitpen" ops/alerts.yml
install -D -m 755 -t "$server/DEBIAN" ops/debian/{postinst,prerm}

pack splitpen-client <<EOF
Depends: libc6 (>= $libc), libgcc-s1, libstdc++6, zlib1g, openssl (>= 3)
Recommends: libsecp256k1-1
Suggests: pcscd, libpcsclite1
Description: ECDSA keys that no machine ever holds: PKCS#11 module and command
 The module shows OpenSSL, nginx, ssh and code-signing tools an ordinary key,
 for which a coordinator and a cosigner sign together.
EOF
pack splitpen-server <<EOF
Depends: splitpen-client (= $version), libsecp256k1-1, libgmp10, libsofthsm2, passwd
Description: ECDSA keys that no machine ever holds: coordinator and cosigner
 A user and a systemd unit for each party. Neither starts until it is set up.
EOF
