# shellcheck shell=bash disable=SC2016 # expanded by the inner shell
# start-interactive FOLDER OPTION...: puts a job into the queue that runs the input, and needs this login
# no longer. If there is no job, it prints why and exits 1; it exits 2 if there may be one.
#
# Names have a prefix, so that the job gets the user's own variables unchanged.
{ command mkdir -p -- "$1" && builtin cd -- "$1"; } 2>&1 || exit 1
shift
jobsmith_code=$(command cat)
# As in query.sh.
[[ $SLURM_CLUSTERS != *,* && $SLURM_CLUSTERS != all ]] || unset SLURM_CLUSTERS

# A batch job needs nothing of the login node, and no Slurm command on its own. A site or the user may wrap
# sbatch in a function or an alias.
jobsmith_said=$(shopt -s expand_aliases &&
    eval 'sbatch --no-requeue --output=/dev/null --error=/dev/null "$@"' 2>&1 <<<$'#!/usr/bin/env bash\n'"$jobsmith_code") &&
    exit 0
if [[ $jobsmith_said == *'Socket timed out'* || $jobsmith_said == *'Zero Bytes'* ]]; then
    exit 2
fi
echo "$jobsmith_said"
[[ $jobsmith_said != *'Unable to contact'* ]] || exit 1

# Some partitions take no batch jobs. There, an srun that belongs to no login holds the job.
jobsmith_log=$(command mktemp) || exit 1
trap 'command rm -f -- "$jobsmith_log"' EXIT
command setsid "$BASH" --norc -c 'srun "$@"; echo jobsmith-ended' - --input=none --wait=0 --mpi=none "$@" \
    bash -c "$jobsmith_code" </dev/null &>"$jobsmith_log" &
for ((jobsmith_tries = 0; jobsmith_tries < 200; jobsmith_tries++)); do
    case $(<"$jobsmith_log") in
        *jobsmith-started* | *'queued and waiting'*) exit 0 ;;
        *jobsmith-ended*) command grep -v '^jobsmith-' "$jobsmith_log"; exit 1 ;;
    esac
    command sleep 0.1
done
exit 2
