# shellcheck shell=bash
# What tools/run, tools/test and .ci/run share. Everything here prints to stderr.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# missing_packages GROUP...
missing_packages() {
    local group package program installed
    installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n')
    while read -r group package program; do
        [[ " $* " == *" $group "* ]] || continue
        grep -qxF "installed $package" <<<"$installed" || command -v "$program" >/dev/null ||
            echo "$package"
    done <"$root/tools/packages"
}

# install_packages GROUP...
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "There is no apt here: install the equivalents of tools/packages yourself." >&2
        return
    fi
    local missing apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300)
    mapfile -t missing < <(missing_packages "$@")
    ((${#missing[@]})) || return 0
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        apt=(sudo "${apt[@]}")
    fi
    echo "Installing ${missing[*]}" >&2
    "${apt[@]}" update </dev/null >&2
    "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" </dev/null >&2
}

# configure FOLDER [MESON_OPTION...]: options are applied to a folder that exists, too.
configure() {
    local folder=$root/$1
    shift
    if [[ ! -f $folder/build.ninja ]]; then
        meson setup "$@" "$folder" "$root" </dev/null >&2
    elif (($#)); then
        meson configure "$@" "$folder" </dev/null >&2
    fi
}

# compile FOLDER [TARGET...]: silent when there is nothing to do.
compile() {
    local plan folder=$root/$1
    shift
    plan=$(ninja -C "$folder" -n "$@" </dev/null 2>&1) || true
    [[ $plan == *"no work to do"* ]] || ninja -C "$folder" "$@" </dev/null >&2
}
