#!/bin/sh
# Runs the pinned golangci-lint, building it into .tools when the one on the path is another version.
set -eu
version=2.12.2
tools=$(cd "$(dirname "$0")/.." && pwd)/.tools/golangci-lint-$version

if [ ! -x "$tools/golangci-lint" ]; then
	case $(golangci-lint version 2>/dev/null || true) in
	*"version $version "* | *"version v$version "*) exec golangci-lint "$@" ;;
	# Some distributions strip the version. Such a build will do if it knows our configuration.
	*"version (devel) "*) golangci-lint linters >/dev/null 2>&1 && exec golangci-lint "$@" ;;
	esac
	echo "Building golangci-lint $version, once" >&2
	GOBIN=$tools go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$version"
fi
exec "$tools/golangci-lint" "$@"
