# shellcheck shell=bash
# submit FOLDER FILE CLAIM REPLACEABLE SBATCH_ARGUMENT...: stores its input as FILE and runs sbatch.
#
# REPLACEABLE is "any", or the SHA-256 sums of the contents that FILE may lose. Making the folder
# CLAIM is the one right to run sbatch; the receipt in it outlives a broken connection. It is also
# printed: folder, time, sbatch's status and sbatch's words, with NUL between them.
#
# Any other exit status than 0 means that sbatch was not run. See Submitter.
folder=$1 file=$2 claim=$3 replaceable=$4
shift 4
type -P sbatch >/dev/null || exit 127
command mkdir -p -- "$folder" && builtin cd -- "$folder" || exit 71
[[ ! -d ./$file ]] || { echo "a folder has that name" >&2 && exit 73; }
if [[ -e ./$file && $replaceable != any ]]; then
    sum=$(command sha256sum <"./$file") && [[ $replaceable == *"${sum%% *}"* ]] || exit 72
fi
command mkdir -- "$claim" || exit 73

trap '' HUP TERM PIPE
if ! { command cat >"$claim/script" && { [[ ! -x ./$file ]] || command chmod +x "$claim/script"; } &&
    command mv -f -- "$claim/script" "./$file"; }; then
    command rm -rf -- "$claim"
    exit 73
fi
began=$(command date +%s)
said=$(command sbatch "$@" 2>&1 </dev/null)
receipt=("$PWD" "$began" "$?" "$said")
printf '%s\0' "${receipt[@]}" >"$claim/draft" && command mv -- "$claim/draft" "$claim/receipt"
printf '%s\0' "${receipt[@]}"
