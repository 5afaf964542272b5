#!/bin/sh
# Brings fixtures/node_modules in line with the lock file. Does nothing when it already is.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
"$root/scripts/ensure-system.sh" node

# Debian 12 and Ubuntu 24.04 ship Node 18, which is too old for the pinned packages.
# The npm registry has newer builds, as the package "node".
if [ "$(node -p 'parseInt(process.versions.node, 10)')" -lt 20 ]; then
	echo "Node $(node --version) is older than 20: installing Node 22 in .tools" >&2
	npm install --global --prefix "$root/.tools" --no-audit --no-fund node@22
	PATH=$root/.tools/bin:$PATH
fi

cd "$root/fixtures"
node ../scripts/packages-current.mjs && exit
if [ -L node_modules ]; then
	# npm ci would empty the folder behind the link, which other checkouts use.
	echo "fixtures/node_modules is a link to packages that differ from the lock file: update them there, or remove the link" >&2
	exit 3
fi
npm ci --ignore-scripts --no-audit --no-fund
