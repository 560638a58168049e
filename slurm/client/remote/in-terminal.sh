# shellcheck shell=bash disable=SC2016 # expanded by the inner shell
# in-terminal SET_UP FOLDER [COMMAND...]: runs a command in that folder, after the profile and the
# set-up line. Without a command it is the user's own login shell.
(($# > 2)) || { builtin cd -- "$2" && exec "${SHELL:-bash}" -l; }
exec bash -lc 'eval "$1"; mkdir -p -- "$2" && builtin cd -- "$2" && shift 2 && exec "$@"' bash "$@"
