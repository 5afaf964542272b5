#!/bin/sh
# Builds a release archive for each platform into dist/. PLATFORMS overrides the list.
set -eu
cd "$(dirname "$0")/.."
version=${VERSION:-$(git describe --tags --always --dirty 2>/dev/null || echo devel)}
mkdir -p dist
for platform in ${PLATFORMS:-linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64}; do
	name="underpaint-$version-${platform%/*}-${platform#*/}"
	rm -rf "dist/$name"
	mkdir "dist/$name"
	CGO_ENABLED=0 GOOS=${platform%/*} GOARCH=${platform#*/} \
		go build -tags nodynamic -trimpath -ldflags "-s -w -X main.version=$version" -o "dist/$name/" ./cmd/underpaint
	cp -R LICENSE README.md docs skills "dist/$name/"
	tar -C dist -czf "dist/$name.tar.gz" "$name"
	rm -r "dist/$name"
	echo "dist/$name.tar.gz"
done
