# shellcheck shell=bash disable=SC2154 # root and work are set by the script that sources this
# Makes a Windows laptop in Wine, whose user has blanks and accents in the name, and keys for the cluster.

export USER='Étudiant no 1' WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
profile=$WINEPREFIX/drive_c/users/$USER

# make_key NAME PASSPHRASE SSH_KEYGEN_OPTION...
make_key() {
    ssh-keygen -q -f "$profile/.ssh/$1" -N "$2" "${@:3}"
    cat "$profile/.ssh/$1.pub" >>"$cluster_folder/user_key.pub"
    printf 'Host %s\n    IdentityFile ~/.ssh/%s\n' "$1" "$1"
}

describe_hosts() {
    make_key cluster '' -t ed25519
    make_key rsa '' -t rsa
    make_key rsa-pem '' -t rsa -m PEM
    make_key ecdsa '' -t ecdsa
    make_key ecdsa-521 '' -t ecdsa -b 521
    make_key locked 'clé secrète' -t ed25519
    make_key jump '' -t ed25519
    echo '    ProxyJump cluster'
    make_key in-agent '' -t ed25519
    make_key putty '' -t ed25519
    echo 'Host *'
    grep -E '^ *(HostName|Port|User) ' "$cluster_folder/ssh_config"
}

make_laptop() {
    wineboot --init &>"$work/wineboot.log"
    # Wine would open a window for the icon of a notification, and that takes the keyboard.
    wine reg add 'HKCU\Software\Wine\Explorer' /v ShowSystray /t REG_DWORD /d 0 /f >/dev/null
    wineserver -w
    mkdir -p "$profile/.ssh"
    cp "$cluster_folder/known_hosts" "$profile/.ssh"
    # As Notepad saves it.
    { printf '\xef\xbb\xbf' && describe_hosts | sed 's/$/\r/'; } >"$profile/.ssh/config"
    puttygen "$profile/.ssh/putty" -o "$profile/.ssh/putty.ppk"
}

start_agent() {
    export JOBSMITH_AGENT_PORT=$((10000 + SRANDOM % 10000))
    in_background ssh-agent -D -a "$work/agent" >/dev/null
    await "the agent" test -S "$work/agent"
    SSH_AUTH_SOCK=$work/agent ssh-add -q "$profile/.ssh/in-agent"
    in_background socat "TCP-LISTEN:$JOBSMITH_AGENT_PORT,bind=127.0.0.1,fork" "UNIX-CONNECT:$work/agent"
}
