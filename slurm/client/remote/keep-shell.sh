# shellcheck shell=bash disable=SC2016 # expanded by the inner shell
# keep-shell FOLDER IDLE_SECONDS SET_UP: is all that an interactive job runs. It keeps a shell on a terminal
# of its own, and ends, and the job with it, when that shell does or when nobody has been attached for so long.
# The shell never waits for a laptop, since it writes to a file. `attach-shell.sh` is the other end.
#
# FOLDER is private, and on the node:
#   screen    what the shell has printed
#   keys      a pipe that the shell reads
#   terminal  the name of the shell's device
#   beats     grows by a byte whenever an attached laptop proves that it is there
#   limit     IDLE_SECONDS, or what the latest laptop has made of them
#   relay     who attached last
#
# Names have a prefix, so that the shell gets the user's own variables unchanged.
jobsmith_folder=$1

# Only srun makes more than one task. It also waits for this line.
((${SLURM_PROCID:-0} == 0)) || exit 0
echo jobsmith-started

jobsmith_watch() {
    local kept=$((4 << 20)) dropped=0 beats=0 seen=$SECONDS limit=$1 sizes
    while sleep 1 && mapfile -t sizes < <(stat --format=%s beats screen) && ((${#sizes[@]} == 2)); do
        ((sizes[0] == beats)) || { beats=${sizes[0]} seen=$SECONDS && limit=$(<limit); }
        ((SECONDS - seen <= limit)) || break
        # A hole frees the room, and moves nothing that a reader is about to read.
        if ((sizes[1] > dropped + 2 * kept)); then
            dropped=$((sizes[1] - kept))
            fallocate --keep-size --punch-hole --offset 0 --length "$dropped" screen || { : >screen && dropped=0; }
        fi
    done
    kill -TERM $$
}

jobsmith_run_shell() {
    local -x TERM=xterm-256color SHELL=$BASH JOBSMITH_FOLDER=$jobsmith_folder JOBSMITH_SET_UP=$1 JOBSMITH_SHELL=$2
    local code='stty sane iutf8 cols 80 rows 24; tty >"$JOBSMITH_FOLDER/terminal"; SHELL=$JOBSMITH_SHELL
        eval "$JOBSMITH_SET_UP"; unset JOBSMITH_{FOLDER,SET_UP,SHELL}; exec bash -i'
    # In the background, bash would leave Ctrl+C ignored, but not with job control.
    set -m
    if type -P script >/dev/null; then
        script --quiet --flush --command "$code" /dev/null &
    else
        python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' "$BASH" -c "$code" &
    fi <>"$jobsmith_folder/keys" >>"$jobsmith_folder/screen" 2>&1
    set +m
}

jobsmith_end() {
    # The shell and its programs get a hang-up when their terminal closes.
    # shellcheck disable=SC2046 # a list of numbers
    kill -KILL $(jobs -p)
    rm -rf -- "$jobsmith_folder"
} 2>/dev/null

# See InteractiveAllocation for these statuses.
type -P script >/dev/null || type -P python3 >/dev/null || exit 72
mkdir -m go-rwx -- "$jobsmith_folder" || exit 73
trap jobsmith_end EXIT
(cd -- "$jobsmith_folder" && mkfifo keys && touch screen beats && echo "$2" >limit) || exit 73

# A signal ends the wait below, and nothing more.
trap : TERM
(cd -- "$jobsmith_folder" && jobsmith_watch "$2") &
jobsmith_run_shell "$3" "$SHELL"
wait $!
jobsmith_end
# Time for an attached terminal to leave, before Slurm kills it.
sleep 2
# A job that srun made is ended by that srun, unless the login node has killed it. Only there is this
# code an argument of bash.
[[ -z $BASH_EXECUTION_STRING ]] || { trap '' TERM && scancel "$SLURM_JOB_ID"; }
exit 0
