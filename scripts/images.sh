#!/usr/bin/env bash
# Builds the images from build/deb. scripts/engine.sh runs it.
set -euo pipefail
cd "$(dirname "$0")/.."

context=$(mktemp -d)
trap 'rm -rf "$context"' EXIT
cp build/deb/*.deb docker/{Dockerfile,*.sh} "$context"
chmod -R a+rX "$context"
for image in splitpen splitpen-postgres; do
  echo "images: building localhost/$image" >&2
  # Without a cache, which does not see every engine's bind mounts change.
  "$ENGINE" build --quiet --no-cache --network host --build-arg "BASE=$BASE_IMAGE" \
    --target "$image" --tag "localhost/$image" "$context" >/dev/null
done
[[ $ENGINE != podman ]] || podman image prune --force >/dev/null
