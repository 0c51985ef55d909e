# shellcheck shell=bash
# Debian roots in the cache folder. Needs root, and mmdebstrap.

# make_root FOLDER SUITE PACKAGE...: from the first mirror that this machine's apt uses.
make_root() {
    local folder=$1 suite=$2 mirror
    shift 2
    [ "$(cat "$folder/packages" 2>/dev/null)" != "$*" ] || return 0
    # shellcheck disable=SC2016 # apt expands this.
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Created-By: Packages' | grep -v security | head -n 1)
    rm -rf --one-file-system "$folder"
    mkdir -p "$(dirname "$folder")"
    mmdebstrap --quiet --variant=apt --include="$*" "$suite" "$folder" "$mirror"
    echo "$*" >"$folder/packages"
}

# in_root FOLDER COMMAND...: with the source tree at /src, read-only, and an empty environment.
in_root() {
    mkdir -p "$1/src"
    # shellcheck disable=SC2016 # The inner shell expands these.
    unshare --mount sh -ec '
        root=$1; shift
        mount -t proc proc "$root/proc"
        mount --rbind /dev "$root/dev"
        mount --bind -o ro "$PWD" "$root/src"
        exec chroot "$root" env -i PATH=/usr/sbin:/usr/bin HOME=/root LC_ALL=C.UTF-8 "$@"' sh "$@"
}

# shellcheck disable=SC2034 # Used by the scripts that source this.
roots=${XDG_CACHE_HOME:-$HOME/.cache}/sidequest/roots
