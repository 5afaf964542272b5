#!/bin/sh
# Runs the pinned golangci-lint, installing it into .tools when the one on the path is another version.
set -eu
version=2.12.2
tools=$(cd "$(dirname "$0")/.." && pwd)/.tools/golangci-lint-$version
# Cached findings hold absolute paths, so a cache that checkouts share reports files of another, without their //nolint comments.
export GOLANGCI_LINT_CACHE="$tools/cache"

if [ ! -x "$tools/golangci-lint" ]; then
	case $(golangci-lint version 2>/dev/null || true) in
	*"version $version "* | *"version v$version "*) exec golangci-lint "$@" ;;
	# Some distributions strip the version. Such a build will do if it knows our configuration.
	*"version (devel) "*) golangci-lint linters >/dev/null 2>&1 && exec golangci-lint "$@" ;;
	esac
	echo "Installing golangci-lint $version, once" >&2
	# A ready build takes seconds, and building it takes minutes.
	if command -v micromamba >/dev/null 2>&1 &&
		micromamba create -y -q -p "$tools/env" --override-channels -c conda-forge "golangci-lint=$version" >&2; then
		ln -sf env/bin/golangci-lint "$tools/golangci-lint"
	else
		GOBIN=$tools go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$version"
	fi
fi
exec "$tools/golangci-lint" "$@"
