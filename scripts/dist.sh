#!/usr/bin/env bash
# Assembles build/dist from what Maven and Cargo have built. `make build` runs all three.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=/dev/null
source build/tools/env
umask 022

dist=$PWD/build/dist
kernel=provider/target/release/libsplitpen_kernel.so
programs=(cli coordinator cosigner)
# Spring needs java.desktop for java.beans, and Tomcat java.security.jgss.
modules=java.base,java.desktop,java.instrument,java.naming,java.net.http,java.security.jgss
modules+=,java.smartcardio,java.sql,jdk.httpserver,jdk.management,jdk.net,jdk.unsupported

say() { echo "dist: $*" >&2; }

# when_changed FOLDER INPUTS COMMAND: makes FOLDER again, unless it was made from these inputs.
when_changed() {
  local folder=$1 stamp
  stamp=$(cat scripts/dist.sh - <<<"$2" | sha256sum)
  [[ -f $folder/.stamp && $(<"$folder/.stamp") == "$stamp" ]] && return
  rm -rf "$folder"
  "$3" "$folder"
  echo "$stamp" >"$folder/.stamp"
}

link_runtime() {
  if [[ -d $JAVA_HOME/jmods || $(jlink --help) == *"run-time image enabled"* ]]; then
    say "linking a Java runtime"
    jlink --add-modules "$modules" --no-header-files --no-man-pages --output "$1"
  else
    say "copying the whole JDK, since this one cannot link a smaller runtime"
    cp -RL "$JAVA_HOME" "$1"
  fi
  # In search of a listed provider that the runtime lacks, Java starts those on the class path.
  sed -Ei '/^security\.provider\.[0-9]+=/{/=(SUN|SunRsaSign|SunEC|SunJSSE|SunJCE|SunPCSC)$/!d;s/[0-9]+=SunPCSC/6=SunPCSC/}' "$1/conf/security/java.security"
  "$1/bin/java" -Xshare:dump -XX:+UseSerialGC -Xmx512m >/dev/null
}

# jars_of PROGRAM: its own jar and those that it needs, one a line.
jars_of() {
  local version
  version=$(sed -n 's/^version=//p' "$1/target/maven-archiver/pom.properties")
  echo "$PWD/$1/target/splitpen-$1-$version.jar"
  tr : '\n' <"$1/target/classpath"
  echo
}

# class_path FOLDER NAME PROGRAM...: copies their jars, and lists them by relative name in NAME.jar.
class_path() {
  local folder=$1 name=$2 program jars
  shift 2
  mapfile -t jars < <(for program; do jars_of "$program"; done | awk '!seen[$0]++')
  install -D -m 644 -t "$folder" "${jars[@]}"
  { echo "Class-Path: " && printf '  %s\n' "${jars[@]##*/}"; } >"$folder/manifest"
  jar --create --file "$folder/$name.jar" --manifest "$folder/manifest"
  rm "$folder/manifest"
}

# run_class NAME ARGUMENT...: one of the command's classes that serve the build.
run_class() {
  "$dist/lib/runtime/bin/java" -XX:TieredStopAtLevel=1 -cp "$dist/lib/java/cli.jar" "org.splitpen.cli.$1" "${@:2}"
}

copy_jars() {
  local jar
  class_path "$1" cli cli
  class_path "$1" server coordinator cosigner
  install -m 644 "$kernel" "$1"
  for jar in "$1"/bc*.jar; do unsign "$jar"; done
  for jar in "$1"/picocli-*.jar; do
    run_class StackMaps "$jar" "$jar.new"
    mv "$jar.new" "$jar"
  done
}

# The JVM archives no class of a signed jar, and checks its signature at every start, though
# against no trusted signer. Only the signature and the manifest's list of digests go.
unsign() (
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  cd "$work"
  unzip -q "$1" META-INF/MANIFEST.MF
  sed -i '/^\r\?$/q' META-INF/MANIFEST.MF
  zip -q --delete "$1" 'META-INF/*.SF' 'META-INF/*.RSA'
  zip -q "$1" META-INF/MANIFEST.MF
)

# Starting is mostly class loading, so each program gets an archive of what a trial run loads.
archive_classes() {
  local work program dumps=() dump
  work=$(mktemp -d)
  (cd "$work" && trial_run >log 2>&1) || { cat "$work/log" >&2 && exit 1; }
  mkdir "$1"
  # The trial runs only a few of the commands.
  unzip -Z1 "$dist"/lib/java/splitpen-cli-\*.jar | sed -n 's/\.class$//p' >"$work/cli.commands"
  jimage list "$dist/lib/runtime/lib/modules" |
    sed -nE 's#^ *((sun/security/ssl|jdk/internal/net/http|sun/nio/ch|com/sun/crypto)/.*)\.class$#\1#p' |
    tee "$work/cli.network" >"$work/server.network"
  for program in cli server; do
    # Each run numbers its classes anew. Those with a source have class loaders of their own.
    sed -e '/ source: /d' -e 's/ id: [0-9]*$//' "$work/$program".* | awk '!seen[$0]++' >"$work/list.$program"
    "$dist/lib/runtime/bin/java" -Xshare:dump -XX:+AOTClassLinking -XX:+UseSerialGC -Xmx512m \
      --enable-native-access=ALL-UNNAMED -XX:SharedClassListFile="$work/list.$program" \
      -XX:SharedArchiveFile="$1/$program.jsa" -cp "$dist/lib/java/$program.jar" >"$work/dump.$program" &
    dumps+=($!)
  done
  for dump in "${dumps[@]}"; do wait "$dump" || { tail "$work"/dump.* >&2 && exit 1; }; done
  rm -rf "$work"
}

# traced NAME ARGUMENT...: becomes splitpen, which lists the classes that it loads in the file NAME.
traced() { SPLITPEN_JAVA_OPTS=-XX:DumpLoadedClassList=$1 exec "$dist/bin/splitpen" "${@:2}"; }

# If the port happens to be taken, the archives are only smaller.
trial_run() {
  local server
  export SPLITPEN_PROFILE=party/admin.profile
  (traced cli.init coordinator init --dir party --url "https://127.0.0.1:$((10000 + RANDOM % 20000))") || return
  traced server.serve coordinator serve --dir party 2>serve.log &
  server=$!
  # A background job ignores Ctrl-C.
  trap 'kill "$server"; exit 1' INT TERM HUP
  until grep -qs ready serve.log || ! kill -0 "$server"; do sleep 0.1; done
  traced cli.status status &
  (traced cli.list key list --json) || true
  wait $! || true
  kill "$server" || true
  wait "$server" || true
}

write_manual() { run_class Manual "$1"; }

for built in "${programs[@]/%//target/classpath}" provider/target/release/{libsplitpen.so,splitpen-probe} "$kernel"; do
  [[ -f $built ]] || { say "$built is missing; run make build" && exit 1; }
done

install -D -m 755 scripts/splitpen "$dist/bin/splitpen"
install -D -m 644 provider/target/release/libsplitpen.so "$dist/lib/pkcs11/libsplitpen.so"
install -D -m 644 provider/target/release/libsplitpen.so "$dist/libexec/libsplitpen-openssl.so"
install -D -m 755 provider/target/release/splitpen-probe "$dist/libexec/splitpen-probe"
rm -rf "$dist/lib/ossl-modules"
if [[ -f build/tools/ossl-modules/pkcs11.so ]]; then
  install -D -m 644 build/tools/ossl-modules/pkcs11.so "$dist/lib/ossl-modules/pkcs11.so"
fi

runtime=$(cat "$JAVA_HOME/release")
sums=$(for program in "${programs[@]}"; do jars_of "$program"; done | xargs -d '\n' sha256sum "$kernel")
when_changed "$dist/lib/runtime" "$runtime" link_runtime
when_changed "$dist/lib/java" "$sums" copy_jars
when_changed "$dist/lib/archive" "$runtime $(stat -c %y "$dist/lib/java/.stamp")" archive_classes
when_changed "$dist/share" "$sums" write_manual
install -D -m 644 LICENSE "$dist/share/doc/splitpen/LICENSE"
say "built $("$dist/bin/splitpen" --version) in build/dist"
