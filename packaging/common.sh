# shellcheck shell=bash
# Shared by the scripts that build Sidequest. Source it from the top of the source tree.

build_packages=(g++ cmake ninja-build pkg-config mold git tmux
    qt6-base-dev qt6-svg-dev qt6-tools-dev qt6-tools-dev-tools qt6-l10n-tools qt6-qpa-plugins
    qt6-translations-l10n libqt6sql6-sqlite libgl-dev libxkbcommon-dev qtkeychain-qt6-dev
    libsimdjson-dev libre2-dev libvterm-dev libyaml-cpp-dev libtomlplusplus-dev libcli11-dev
    fonts-dejavu-core)
# shellcheck disable=SC2034 # Used by the scripts that source this.
test_packages=(ccache librapidcheck-dev dbus-daemon gnome-keyring libsecret-1-0 iproute2 procps
    git-lfs)

# Debian 12 has KSyntaxHighlighting for Qt 5 only, so there its program stands in.
if grep -qs '^VERSION_CODENAME=bookworm' /etc/os-release; then
    build_packages+=(libkf5syntaxhighlighting-tools)
else
    build_packages+=(libkf6syntaxhighlighting-dev)
fi

# Installs those of the packages that are missing, and says which.
install_missing() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian. Sidequest needs your system's counterparts of: $*" >&2
        return
    fi
    local missing=() as_root=() package
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing: ${missing[*]}"
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}"
}
