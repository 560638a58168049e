# shellcheck shell=sh disable=SC2154,SC2317 # the lines above it set what it does not

# The job starts this file again to do the work, and watches over that copy.
if [ "${JOBSMITH_WATCHED-}" = "$SLURM_JOB_ID" ]; then
    unset JOBSMITH_WATCHED
    # Once warned, it lets its program finish saving, and starts no further command.
    [ "$_is_trapped" = yes ] || trap 'wait; exit 85' "$_signal"
else
    set +eux

    # `parts` lists the stage's jobs. There is one, unless requeueing is forbidden.
    _job=${SLURM_ARRAY_JOB_ID:-$SLURM_JOB_ID}
    _task=${SLURM_ARRAY_TASK_ID:+_$SLURM_ARRAY_TASK_ID}
    _later=$(sed -n "/^$_job\$/,\$p" "$_folder/parts" | sed "1d; s/\$/$_task/")
    # This file has the number of turns taken, and the job that may take the next.
    _turns=$_folder/turns$_task
    _turn=0 _next=$(head -n 1 "$_folder/parts")
    [ ! -s "$_turns" ] || read -r _turn _next <"$_turns"

    _stop() {
        echo "$_later" | xargs -r scancel 2>/dev/null
        rm -f "$_turns"
        exit "$1"
    }

    # Prints the processes from $1 down that handle the signal, or with $2 the innermost ones. That spares
    # tee and launchers, which would die of it. "srun" stands for the job's steps.
    _find() (
        name=$(cat "/proc/$1/comm")
        mask=$(sed -n 's/^SigCgt:.\{9\}/0x/p' "/proc/$1/status")
        children=$(grep -l "^PPid:.$1\$" /proc/[0-9]*/status | cut -d / -f 3)
        if [ "$name" = srun ]; then
            exec echo srun
        elif [ "$name" = "$(cat /proc/$$/comm)" ]; then
            : # The script itself, or a subshell of it.
        elif [ $((${mask:-0} >> (_signal - 1) & 1)) = 1 ] || [ "$2$children" = innermost ]; then
            echo "$1"
            [ "$name" = bash ] || exit
        fi
        for child in $children; do _find "$child" "$2"; done
    )

    _warn() {
        [ -z "$_warned_at" ] || return
        _warned_at=$(date +%s)
        if [ "$_is_trapped" = no ]; then
            _programs=$(_find "$_pid")
            [ -n "$_programs" ] || _programs=$(_find "$_pid" innermost)
        fi
        kill "-$_signal" "$_pid"
        echo "$_programs" | grep -vx "srun\|$_pid" | while read -r _one; do kill "-$_signal" "$_one"; done
        if [ "$_warns_steps" = yes ] || echo "$_programs" | grep -qx srun; then
            # The last task's own number would mean the whole array.
            scancel --signal="$_signal" "$_job$_task"
        fi
    } 2>/dev/null

    # Until the work has ended, or with "yes" until Slurm stops the job.
    _wait() {
        while [ "$_is_stopped" != "$1" ]; do
            wait "$_pid"
            _status=$?
            kill -0 "$_pid" || break
        done
        for _one in $_programs; do
            while [ "$_is_stopped" != "$1" ] && grep -q '^State:.[^Z]' "/proc/$_one/status"; do sleep 1; done
        done
    } 2>/dev/null

    # A cancel, a preemption and the time limit all come as TERM, so Slurm is asked which it was.
    _outcome() {
        case $(scontrol show job "$_job$_task" 2>/dev/null | grep '^ *\(JobState\|Preempt[A-Za-z]*Time\)=') in
        *JobState=PENDING* | *Reason=BeginTime*) echo requeued ;;
        *Reason=TimeLimit* | *PreemptTime=[0-9]*) echo unfinished ;;
        *JobState=RUNNING*) echo "${_warned_at:+unfinished}" ;;
        '') [ "$_is_stopped" = yes ] && [ $(($(date +%s) - ${_warned_at:-0})) -lt "$_lead" ] || echo "${_warned_at:+unfinished}" ;;
        esac
    }

    [ "$_next" != finished ] || exit 0
    [ "${_next:-$_job}" = "$_job" ] || _stop 86
    [ "$_turn" -le "$_continuations" ] || _stop 85
    # The log is appended to, so the first turn clears what an earlier job has left there.
    if [ "$_turn${SLURM_RESTART_COUNT:-0}" = 00 ]; then
        for _one in $_stale_logs; do [ ! -f "$_one" ] || : >"$_one"; done
    fi

    _warned_at='' _programs='' _is_stopped=no _status=1
    trap _warn USR1 USR2
    trap _is_stopped=yes TERM
    exec 9<&0
    (trap - INT QUIT && JOBSMITH_WATCHED=$SLURM_JOB_ID exec "$0" "$@" <&9 9<&-) &
    _pid=$!
    _wait yes

    case $(_outcome) in
    requeued)
        [ -z "$_warned_at" ] || echo "$((_turn + 1)) $_job" >"$_turns"
        ;;
    unfinished)
        _next=${_later%%[!0-9]*}
        if [ "$_turn" -ge "$_continuations" ]; then
            rm -f "$_turns"
        elif echo "$((_turn + 1)) ${_next:-$_job}" >"$_turns" && [ -z "$_next" ]; then
            # Slurm's answer to this is a TERM for the whole job, which may come before its reply.
            (trap '' TERM && exec scontrol requeue "$_job$_task") >&2 ||
                echo "Jobsmith could not requeue this job. Add #SBATCH --no-requeue." >&2
        fi
        ;;
    *)
        _wait never
        # An array's later parts still run for its other tasks, and then find this one finished.
        if [ "$_status" != 0 ] || [ "$_is_stopped" != no ] || [ -z "$_later" ]; then
            _stop "$_status"
        fi
        echo "$_turn finished" >"$_turns"
        exit 0
        ;;
    esac
    _wait never
    exit 85
fi
