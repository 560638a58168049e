# shellcheck shell=bash
# write-file PATH REPLACEABLE SIZE: stores its input. Exits 72 if the file exists and REPLACEABLE is
# neither "any" nor holds its SHA-256.
path=$(command readlink -m -- "$1") || exit
if [[ -e $path && $2 != any ]]; then
    sum=$(command sha256sum <"$path") || exit
    [[ $2 == *"${sum%% *}"* ]] || exit 72
fi
[[ ! -e $path || -w $path ]] || { echo "Permission denied" >&2 && exit 1; }
part=${path%/*}/.jobsmith-part-$BASHPID
trap 'command rm -f -- "$part"' EXIT
command mkdir -p -- "${path%/*}/" && command cat >"$part" && [[ $(command stat -c %s -- "$part") == "$3" ]] &&
    { [[ ! -e $path ]] || command chmod --reference="$path" -- "$part"; } &&
    command mv -fT -- "$part" "$path"
