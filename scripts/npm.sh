#!/bin/sh
# Packs npm/ with this machine's binary into dist/underpaint-VERSION.tgz, and prints that path.
# DIST names another folder, and BINARY a binary that is built already.
set -eu
cd "$(dirname "$0")/.."
scripts/ensure-system.sh node
version=${VERSION:-$(git describe --tags --always 2>/dev/null || echo devel)}
# npm takes only a semantic version.
case $version in
v[0-9]*.[0-9]*.[0-9]*) version=${version#v} ;;
[0-9]*.[0-9]*.[0-9]*) ;;
*) version=0.0.0-g$version ;;
esac
mkdir -p "${DIST:=dist}"
DIST=$(cd "$DIST" && pwd)
package=$(mktemp -d)
trap 'rm -rf "$package"' EXIT
cp -R LICENSE npm/package.json npm/playwright npm/examples "$package"
cp docs/playwright.md "$package/README.md"
mkdir "$package/bin"
binary=$package/bin/underpaint$(go env GOEXE)
if [ -n "${BINARY:-}" ]; then
	cp "$BINARY" "$binary"
else
	CGO_ENABLED=0 go build -tags nodynamic -trimpath -ldflags "-s -w -X main.version=$version" -o "$binary" ./cmd/underpaint
fi
cd "$package"
npm pkg set version="$version"
echo "$DIST/$(npm pack --loglevel=error --no-update-notifier --pack-destination "$DIST")"
