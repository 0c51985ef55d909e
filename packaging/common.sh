# shellcheck shell=bash
# Shared by the scripts that build Sidequest. Source it from the top of the source tree.

# "a|b" is the first of the two that apt has. Where KSyntaxHighlighting is built for Qt 5 only, its
# program stands in for the library.
# shellcheck disable=SC2034 # Used by the scripts that source this.
build_packages=(g++ cmake ninja-build pkg-config mold git tmux
    qt6-base-dev qt6-svg-dev qt6-tools-dev qt6-tools-dev-tools qt6-l10n-tools qt6-qpa-plugins
    qt6-translations-l10n libqt6sql6-sqlite libgl-dev libxkbcommon-dev qtkeychain-qt6-dev
    libsimdjson-dev libre2-dev libvterm-dev libyaml-cpp-dev libtomlplusplus-dev libcli11-dev
    libzstd-dev fonts-dejavu-core 'libkf6syntaxhighlighting-dev|libkf5syntaxhighlighting-tools')
# shellcheck disable=SC2034
test_packages=(ccache librapidcheck-dev dbus-daemon gnome-keyring libsecret-1-0 iproute2 procps
    git-lfs openssh-client openssh-server ripgrep zstd)

is_installed() {
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]
}

is_offered() {
    [[ $(LC_ALL=C apt-cache policy "$1") == *'Candidate: '[0-9]* ]]
}

# first_that TEST "a|b": prints the first that passes the test, or fails.
first_that() {
    local package
    for package in ${2//|/ }; do
        if "$1" "$package"; then
            echo "$package"
            return
        fi
    done
    return 1
}

# Installs those of the packages that are missing, and says which.
install_missing() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This system has no apt. Sidequest needs its counterparts of: $*" >&2
        return
    fi
    local missing=() chosen=() as_root=() wanted
    for wanted in "$@"; do
        first_that is_installed "$wanted" >/dev/null || missing+=("$wanted")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    # A new system has no lists yet, so apt is asked only after this.
    "${as_root[@]}" apt-get update -qq
    for wanted in "${missing[@]}"; do
        # If it has none of them, apt says so itself.
        [[ $wanted != *'|'* ]] || wanted=$(first_that is_offered "$wanted" || echo "${wanted##*|}")
        chosen+=("$wanted")
    done
    echo "Installing: ${chosen[*]}"
    if [[ " ${chosen[*]} " == *' openssh-server '* ]]; then
        echo "The tests start an sshd of their own. /etc/ssh/sshd_not_to_be_run keeps the system's off."
        "${as_root[@]}" install -D -m 644 /dev/null /etc/ssh/sshd_not_to_be_run
    fi
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${chosen[@]}"
}
