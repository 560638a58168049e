# shellcheck shell=bash disable=SC2154 # root is set by the script that sources this
# For the tests that work a packaged program from outside. All that they make lies in `work`, and goes with them.

work=$(mktemp -d)
export HOME=$work XDG_RUNTIME_DIR=$work LANG=C.UTF-8
unset SSH_AUTH_SOCK XDG_DATA_HOME XDG_CONFIG_HOME DBUS_SESSION_BUS_ADDRESS
started=()
steps_passed=0

clean_up() {
    kill "${started[@]}" 2>/dev/null || true
    rm -rf "$work"
}
trap clean_up EXIT

in_background() {
    "$@" &
    started+=($!)
}

# await WHAT TEST...: if it gives up, it leaves a picture of the screen.
await() {
    local deadline=$((SECONDS + ${JOBSMITH_PATIENCE:-120}))
    until "${@:2}" &>/dev/null; do
        if ((SECONDS > deadline)); then
            import -window root "$root/build/failure.png"
            echo "FAIL: $1. The screen is in build/failure.png." >&2
            exit 1
        fi
        sleep 0.2
    done
}

# step WHAT TEST...
step() {
    await "$@"
    echo "PASS: $1"
    steps_passed=$((steps_passed + 1))
}

# Sets `cluster_folder`. The cluster stops when this script ends, and with it the cluster's input.
start_cluster() {
    local word rest
    coproc cluster { "$root/resources/practice/start"; }
    while read -r word rest <&"${cluster[0]}" && [[ $word == step ]]; do :; done
    [[ $word == ready ]] || { echo "$rest" >&2 && exit 1; }
    cluster_folder=$(dirname "$rest")
}

on_cluster() {
    ssh -n -F "$cluster_folder/ssh_config" practice "bash -lc ${1@Q}"
}

jobs_completed() {
    (($(on_cluster 'sacct -nXo state' | grep -c COMPLETED) == $1))
}

# Reads the screen as a person would.
screen_says() {
    import -window root -colorspace gray -resize 200% -depth 8 pgm:- | OMP_THREAD_LIMIT=1 tesseract - - --psm 11 >"$work/screen"
    grep -qiF -- "$1" "$work/screen"
}

type_line() {
    xdotool type -- "$1"
    xdotool key Return
}

# Runs an action of the window by its title, as "Find a command" does.
choose() {
    # Weston allows a pop-up only while the key that opened it is down.
    xdotool keydown ctrl+shift+k sleep 0.4 keyup k keyup ctrl+shift sleep 0.6 type "$1"
    xdotool sleep 0.5 key Return sleep 1
}
