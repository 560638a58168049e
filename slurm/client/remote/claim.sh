# shellcheck shell=bash
# The first half of submit.sh and submit-plan.sh.
# FOLDER FILE CLAIM SUM REPLACEABLE BARRED SIZE: checks that the SHA-256 of the input is SUM, and stores its first SIZE
# bytes as FILE. FILE keeps its permissions, less those of BARRED: "g", "o" or both. The rest is left in CLAIM/plan.
#
# REPLACEABLE is "any", or the SHA-256 sums of the contents that FILE may lose. Making the folder
# CLAIM is the one right to run sbatch; the receipt in it outlives a broken connection. It is also
# printed: folder, time, sbatch's status and sbatch's words, with NUL between them.
#
# The exit statuses below mean that sbatch was not run. See Submitter.
#
# Names have a prefix, so that the job gets the user's own variables unchanged.
jobsmith_file=./$2 jobsmith_claim=$3 jobsmith_whole=$4 jobsmith_replaceable=$5 jobsmith_barred=$6 jobsmith_size=$7
type -P sbatch >/dev/null || exit 127
builtin cd -- "$1" || exit 71
shift 7
[[ ! -d $jobsmith_file ]] || { echo "a folder has that name" >&2 && exit 73; }
if [[ -e $jobsmith_file && $jobsmith_replaceable != any ]]; then
    jobsmith_sum=$(command sha256sum <"$jobsmith_file") && [[ $jobsmith_replaceable == *"${jobsmith_sum%% *}"* ]] || exit 72
fi
# What recover.sh left, once no submission that it bars can still be on its way.
command find . -maxdepth 1 -type f -empty -name '.jobsmith-*' -mtime +0 -delete 2>/dev/null

trap '' HUP TERM PIPE
command mkdir -m go-rwx -- "$jobsmith_claim" || exit 73
jobsmith_draft=$jobsmith_claim/script
# A link that breaks now cuts the input short.
if ! { command cat >"$jobsmith_draft" && [[ $(command sha256sum <"$jobsmith_draft") == "$jobsmith_whole"* ]] &&
    command tail -c "+$((jobsmith_size + 1))" "$jobsmith_draft" >"$jobsmith_claim/plan" &&
    { [[ ! -s $jobsmith_claim/plan ]] || command truncate -s "$jobsmith_size" "$jobsmith_draft"; } &&
    { [[ ! -e $jobsmith_file ]] || command chmod --reference="$jobsmith_file" "$jobsmith_draft"; } &&
    { [[ -z $jobsmith_barred ]] || command chmod "$jobsmith_barred=" "$jobsmith_draft"; } &&
    command mv -f -- "$jobsmith_draft" "$jobsmith_file"; }; then
    command rm -rf -- "$jobsmith_claim"
    exit 73
fi
jobsmith_began=$(command date +%s)

jobsmith_sbatch() {
    # As if typed: a site or the user may wrap sbatch in a function or an alias.
    jobsmith_said=$(shopt -s expand_aliases && eval 'sbatch "$@"' 2>&1 </dev/null)
    jobsmith_status=$?
}

# Further fields follow the four.
jobsmith_receipt() {
    set -- "$PWD" "$jobsmith_began" "$jobsmith_status" "$jobsmith_said" "$@"
    printf '%s\0' "$@" >"$jobsmith_claim/draft" && command mv -- "$jobsmith_claim/draft" "$jobsmith_claim/receipt"
    printf '%s\0' "$@"
}
