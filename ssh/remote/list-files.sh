# shellcheck shell=bash
# list-files folder|tree PATH MOST: prints the folder's absolute path, and then up to MOST records
# "TYPE MODE SIZE MTIME ./NAME", with NUL after each. A tree starts from the names on its input.
format='%y %m %s %T@ %p\0'
set -o pipefail
builtin cd || exit
[[ $1 == folder || -e $2 ]] || { printf '%s\0' "$2" && exit; }
CDPATH='' builtin cd -- "$2" || exit
printf '%s\0' "$PWD"
if [[ $1 == folder ]]; then
    [[ -r . ]] || { echo "Permission denied" >&2 && exit 1; }
    command find -L . -mindepth 1 -maxdepth 1 -printf "$format" | command head -z -n "$3"
    exit 0
fi
starts=()
while IFS='' read -r -d '' name; do
    [[ ! -e ./$name ]] || starts+=("./$name")
done
((${#starts[@]} == 0)) || command find -H "${starts[@]}" -printf "$format" | command head -z -n "$3"
