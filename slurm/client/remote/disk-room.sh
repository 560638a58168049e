# shellcheck shell=bash
# disk-room FOLDER: prints a line for df, and one for each quota that may bind the folder.
export LC_ALL=C
cd -P -- "$1" || exit
room=$(command df -Pk .) || exit
room=${room##*$'\n'}
printf 'df %s\n' "$room"

# quota_line OWNER COMMAND...: a quota's server may hang while its file system works.
# These programs also fail for a quota that is exceeded, so only their output counts.
quota_line() {
    local output
    output=$(command timeout 4 "${@:2}" 2>/dev/null)
    printf '%s %s\n' "$1" "${output//[$'\n\t']/ }"
}

if [[ $(command stat -f -c %T .) == lustre ]]; then
    quota_line user lfs quota -q -u "$UID" "$PWD"
    quota_line group lfs quota -q -g "$(command stat -c %g .)" "$PWD"
    read -r project _ < <(command timeout 4 lfs project -d "$PWD" 2>/dev/null)
    [[ ! $project =~ ^[1-9][0-9]*$ ]] || quota_line project lfs quota -q -p "$project" "$PWD"
else
    quota_line user quota --verbose --no-wrap --raw-grace --filesystem-list "/${room#*[%-] /}"
fi
