#!/bin/sh
# Installs browser, fonts, compiler or node through the system's package manager.
set -eu
need=$1

fail() {
	echo "cannot install the $need: $1" >&2
	exit 3
}

has() { command -v "$1" >/dev/null 2>&1; }

as_root() {
	if [ "$(id -u)" -eq 0 ]; then
		"$@"
	elif has sudo; then
		sudo "$@"
	elif has doas; then
		doas "$@"
	else
		fail "there is no sudo; as root, run: $*"
	fi
}

manager=
for candidate in apt-get dnf pacman apk zypper brew; do
	if has "$candidate"; then
		manager=$candidate
		break
	fi
done

case $manager:$need in
:*) fail "found none of apt-get, dnf, pacman, apk, zypper and brew; install it yourself" ;;
brew:browser) set -- --cask google-chrome ;;
brew:node) set -- node ;;
brew:compiler) set -- gcc ;;
brew:fonts) set -- --cask font-liberation ;;
apk:browser) set -- chromium chromium-swiftshader ;;
*:browser) set -- chromium ;;
apt-get:fonts) set -- fontconfig fonts-liberation fonts-dejavu-core ;;
dnf:fonts) set -- fontconfig liberation-sans-fonts liberation-serif-fonts liberation-mono-fonts dejavu-sans-fonts ;;
pacman:fonts) set -- fontconfig ttf-liberation ttf-dejavu ;;
apk:fonts) set -- fontconfig font-liberation font-dejavu ;;
zypper:fonts) set -- fontconfig liberation-fonts dejavu-fonts ;;
apt-get:compiler) set -- gcc libc6-dev ;;
apk:compiler) set -- gcc musl-dev ;;
*:compiler) set -- gcc ;;
*:node) set -- nodejs npm ;;
*) fail "expected browser, fonts, compiler or node" ;;
esac

echo "Installing with $manager: $*" >&2
case $manager in
apt-get)
	# One broken source fails the update, though the others may have what we need.
	as_root apt-get update -qq || true
	as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -q --no-install-recommends -o DPkg::Lock::Timeout=120 "$@"
	;;
dnf) as_root dnf install -y "$@" ;;
pacman) as_root pacman -S --needed --noconfirm "$@" ;;
apk) as_root apk add --no-cache "$@" ;;
zypper) as_root zypper --non-interactive install "$@" ;;
brew) brew install "$@" ;;
esac >&2 || fail "$manager failed"
