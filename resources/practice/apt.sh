# shellcheck shell=bash
# Installs Debian packages without starting their servers.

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
    if ! type -P apt-get >/dev/null; then
        echo "This system has no apt, so nothing is installed. It needs its own equivalents of: $*" >&2
        return 0
    fi
    mapfile -t missing < <(missing_packages "$@")
    ((${#missing[@]} > 0)) || return 0
    for package in "${missing[@]}"; do
        [[ -z ${service_of[$package]-} ]] || services+=("${service_of[$package]}")
    done
    ((EUID == 0)) || sudo=(sudo)
    echo "Installing with apt: ${missing[*]}" >&2
    if ((EUID != 0)) && ! type -P sudo >/dev/null; then
        echo "That needs sudo, which is not here. Have root install them, and then run this again." >&2
        return 1
    fi
    "${sudo[@]}" bash -c "$(declare -f install_as_root); install_as_root \"\$@\"" - "${services[*]}" "${missing[@]}" >&2
}
