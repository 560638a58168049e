# shellcheck shell=bash
# list-folders PATH: prints the folder's absolute path and its visible subfolders, NUL after each.
builtin cd && CDPATH='' builtin cd -- "$1" || exit
printf '%s\0' "$PWD"
set +f
for folder in */; do
    [[ ! -d $folder ]] || printf '%s\0' "${folder%/}"
done
