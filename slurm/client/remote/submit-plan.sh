# shellcheck shell=bash disable=SC2154,SC2317 # claim.sh sets the variables, and the plan calls the functions
# After claim.sh: submits all jobs of CLAIM/plan, or none. The plan is calls of the functions below.
#
# The receipt tells of the first sbatch, or else of the one that failed. Its further fields are the place in the plan of
# the stage that failed, the jobs as PLACE:NUMBER, and "late" if the first is still held back.
jobsmith_jobs=() jobsmith_parts=() jobsmith_place=-1 jobsmith_words=''

# write FILE TEXT
jobsmith_write() {
    { command mkdir -p -- "${1%/*}" && command rm -f -- "$1" && : >"$1" && command chmod --reference="$jobsmith_file" -- "$1" &&
        printf %s "$2" >"$1"; } && return
    command rm -rf -- "$jobsmith_claim"
    exit 73
}

jobsmith_give_up() {
    ((${#jobsmith_jobs[@]} == 0)) || command scancel "${jobsmith_jobs[@]#*:}" >/dev/null 2>&1
    jobsmith_receipt "$jobsmith_place" "${jobsmith_jobs[*]}"
    exit 0
}

jobsmith_queue() {
    jobsmith_sbatch "$@"
    local number
    number=$(command sed -n 's/.*Submitted batch job \([0-9][0-9]*\).*/\1/p' <<<"$jobsmith_said")
    [[ -n $number ]] || number=$(command sed -n 's/^\([0-9][0-9]*\)\(;[^ ]*\)\{0,1\}$/\1/p' <<<"$jobsmith_said")
    [[ -n $number ]] || jobsmith_give_up
    jobsmith_words=${jobsmith_words:-$jobsmith_said}
    jobsmith_parts+=("${number##*$'\n'}")
    jobsmith_jobs+=("$jobsmith_place:${number##*$'\n'}")
}

# stage SBATCH_ARGUMENT...: it starts when any part of the stage before it has succeeded.
jobsmith_stage() {
    ((++jobsmith_place))
    if ((${#jobsmith_parts[@]} > 0)); then
        printf -v jobsmith_after '?afterok:%s' "${jobsmith_parts[@]}"
        set -- "--dependency=${jobsmith_after#?}" --kill-on-invalid-dep=yes "$@"
    fi
    jobsmith_parts=()
    jobsmith_queue "$@"
}

# turns LIST COUNT always|if-forbidden SBATCH_ARGUMENT...: the stage's later parts, each to start if none before it has
# succeeded. A site's plug-in may have taken away the --requeue that was asked for.
jobsmith_turns() {
    jobsmith_list=$1 jobsmith_count=$2
    if [[ $3 != always ]] && ! command scontrol show job "${jobsmith_parts[0]}" 2>/dev/null | command grep -q '^ *Requeue=0 '; then
        jobsmith_count=0
    fi
    shift 3
    while ((${#jobsmith_parts[@]} <= jobsmith_count)); do
        printf -v jobsmith_after ',afternotok:%s' "${jobsmith_parts[@]}"
        jobsmith_arguments=()
        for jobsmith_argument; do
            [[ $jobsmith_argument != --output=* && $jobsmith_argument != --error=* ]] ||
                jobsmith_argument=${jobsmith_argument//@FIRST@/${jobsmith_parts[0]}}
            jobsmith_arguments+=("$jobsmith_argument")
        done
        jobsmith_queue "--dependency=${jobsmith_after#,}" --kill-on-invalid-dep=yes "${jobsmith_arguments[@]}"
    done
    if ! jobsmith_said=$({ printf '%s\n' "${jobsmith_parts[@]}" >"$jobsmith_list"; } 2>&1); then
        jobsmith_status=1
        jobsmith_give_up
    fi
}

# The first job was given a later start, so that nothing runs unless all is accepted.
jobsmith_release() {
    command scontrol update "JobId=${jobsmith_jobs[0]#*:}" StartTime=now >/dev/null 2>&1 || jobsmith_late=late
}

# shellcheck source=/dev/null
source "$jobsmith_claim/plan"
# shellcheck disable=SC2034 # for the receipt
jobsmith_status=0 jobsmith_said=$jobsmith_words
jobsmith_receipt '' "${jobsmith_jobs[*]}" "${jobsmith_late-}"
