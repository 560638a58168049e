# shellcheck shell=bash disable=SC2154 # root, work and profile are set by the script that sources this
# From the installer to the uninstaller, by keyboard, as a user would go.

programs=$profile/AppData/Local/Programs/Jobsmith
shortcut="$profile/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Jobsmith.lnk"
project="$profile/Mon projet"

# As git for Windows checks it out: with CRLF, and with the executable bit only in the index.
make_project() {
    mkdir -p "$project/tools"
    # shellcheck disable=SC2016 # expanded in the job
    printf '%s\n' '#!/bin/bash' 'echo "the answer" >result.txt' 'echo "Serving at http://$SLURMD_NODENAME:$1/"' \
        'exec python3 -m http.server "$1" --bind 127.0.0.1' >"$project/tools/serve"
    printf '%s\n' '#!/bin/bash' '#SBATCH –-partition=brighton' '#SBATCH --time=10' \
        "tools/serve $((10000 + SRANDOM % 10000))" >"$project/serve.sh"
    chmod +x "$project/tools/serve"
    git -C "$project" init --quiet
    git -C "$project" add .
    git -C "$project" config core.autocrlf true
    git -C "$project" config core.fileMode false
    rm -r "$project/tools" "$project/serve.sh"
    git -C "$project" checkout --quiet .
    chmod -x "$project/tools/serve"
}

# Wine hands an address to this program.
make_browser() {
    mkdir "$work/bin"
    # shellcheck disable=SC2016 # expanded when it runs
    printf '#!/bin/sh\ncurl --silent --noproxy "*" "$1result.txt" >"%s/browsed"\n' "$work" >"$work/bin/xdg-open"
    chmod +x "$work/bin/xdg-open"
    PATH=$work/bin:$PATH
}

is_registered() {
    wine reg query 'HKCU\Software\Classes\.sbatch\OpenWithProgids' /v Jobsmith.Script
}

is_removed() {
    [[ ! -e $programs && ! -e $shortcut ]] && ! is_registered
}

has_result() {
    grep -rqx 'the answer' --include=result.txt "$1"
}

# Under Wine, no window may have the keyboard once a dialog has closed.
click_title_bar() {
    xdotool mousemove 500 19 click 1 sleep 1
}

make_project
make_browser
wine "$root"/build/package/jobsmith-*-setup.exe /S
step "it installs, with its licences" test -e "$programs/jobsmith.exe" -a -d "$programs/licences/libssh"
step "it is in the Start menu" test -e "$shortcut"
step "it is offered under Open with" is_registered

# The file dialog starts there, which spares xdotool the user's accents.
in_background env -C "$profile" wine "$programs/jobsmith.exe"
window=$!
step "the welcome page offers the sample cluster" screen_says "sample cluster"
type_line cluster
step "it logs in" screen_says "What do you want to run"
xdotool key Return
await "the verdict" screen_says "would run"
xdotool key ctrl+Return
step "a template's job is followed" screen_says "Tesla"

xdotool key ctrl+1 sleep 1 key ctrl+o
await "the file dialog" screen_says "File name"
type_line 'Mon projet\serve.sh'
step "a project's script shows its mistake" screen_says "would refuse"
click_title_bar
choose "Fix all"
step "the fix mends it" screen_says "would run"
xdotool key ctrl+Return
await "the review" screen_says "Left out"
xdotool key Return
step "a CRLF checkout's program runs" screen_says "Serving at"

click_title_bar
choose "Open in browser"
await "the port" screen_says "Port"
xdotool key Return
step "a tunnel reaches the job" grep -x 'the answer' "$work/browsed"

click_title_bar
choose "The job's Files tab"
await "the job's files" screen_says "result.txt"
choose "Download the job's results"
await "the results" screen_says "Into"
xdotool key Return
step "its results are downloaded" has_result "$profile"

click_title_bar
xdotool key ctrl+5 sleep 1 key ctrl+shift+t
await "the shell" screen_says "Its Slurm is real"
type_line "touch typed; exit"
step "a terminal works" on_cluster "test -e typed"

await "the shell's end" screen_says "Start again"
choose Quit
wait "$window"
wine "$programs/uninstall-jobsmith.exe" /S
step "it uninstalls" is_removed
step "the user's data stays" test -s "$profile/AppData/Local/jobsmith/jobs.sqlite"
echo "$steps_passed steps passed."
