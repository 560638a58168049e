# shellcheck shell=bash disable=SC2034,SC2154 # the lists are for, and `root` is from, the script that sources this
# The Debian packages and the build step that ./run, tests/run and .ci/run share.

build_packages=(g++ cmake ninja-build ccache qt6-base-dev qt6-svg-dev qt6-qpa-plugins libqt6sql6-sqlite libgl-dev
    libssh-dev libqscintilla2-qt6-dev libyaml-cpp-dev libexpected-dev qtkeychain-qt6-dev libvterm-dev
    openssh-client shellcheck fonts-inter fonts-dejavu-core)
mapfile -t practice_packages < <(cut -d' ' -f1 "$root/resources/practice/packages")
test_packages=(librapidcheck-dev iproute2 xvfb xauth xdotool imagemagick
    libpam-oath libpam0g-dev tcsh zsh fish krb5-kdc krb5-admin-server krb5-user openssh-tests gnome-keyring dbus-daemon
    vim-tiny python3-venv)
lint_packages=(clang-format-19 clang-tidy-19 git)

declare -A service_of=([openssh-server]=ssh [munge]=munge [slurmd]=slurmd [slurmctld]=slurmctld [slurmdbd]=slurmdbd
    [krb5-kdc]=krb5-kdc [krb5-admin-server]=krb5-admin-server)

missing_packages() {
    local package
    type -P dpkg-query >/dev/null || return 0
    for package; do
        [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || echo "$package"
    done
}

# install_as_root SERVICES PACKAGE...: Debian starts and enables a server as it installs it.
# These are kept from both; servers that were there before are left alone.
install_as_root() {
    local services=$1 service policy=/usr/sbin/policy-rc.d
    shift
    if [[ -n $services ]]; then
        [[ ! -e $policy ]] || mv "$policy" "$policy.kept"
        # shellcheck disable=SC2064 # expanded now, while it is in scope
        trap "rm -f $policy; [[ ! -e $policy.kept ]] || mv $policy.kept $policy" EXIT
        cat >"$policy" <<END
#!/bin/sh
for word; do case " $services " in *" \${word%.*} "*) exit 101 ;; esac; done
[ ! -x $policy.kept ] || exec $policy.kept "\$@"
END
        chmod +x "$policy"
    fi
    local status=0
    apt-get update -qq || true
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" || status=$?
    for service in $services; do
        update-rc.d "$service" disable &>/dev/null || true
        rm -f /etc/systemd/system/*.wants/"$service".{service,socket}
    done
    return "$status"
}

install_packages() {
    local missing package services=() sudo=()
    mapfile -t missing < <(missing_packages "$@")
    ((${#missing[@]} > 0)) || return 0
    for package in "${missing[@]}"; do
        [[ -z ${service_of[$package]-} ]] || services+=("${service_of[$package]}")
    done
    ((EUID == 0)) || sudo=(sudo)
    echo "Installing ${missing[*]}" >&2
    "${sudo[@]}" bash -c "$(declare -f install_as_root); install_as_root \"\$@\"" - "${services[*]}" "${missing[@]}" >&2
}

# build PRESET [TARGET...]
build() {
    cmake -S "$root" --preset "$1" --log-level=WARNING >/dev/null
    cmake --build "$root/build" --target "${2:-all}" "${@:3}"
}
