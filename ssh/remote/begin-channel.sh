# shellcheck shell=bash
# begin-channel MARKER [COLUMNS ROWS]: runs before the command of a channel. The marker's line ends
# whatever the user's start-up files have printed, and says where the terminal is.
if (($# == 3)); then
    export TERM=xterm-256color
    # Through a ControlMaster, an ssh that has no terminal itself asks for one with every mode off.
    command stty sane cs8 cols "$2" rows "$3" iutf8
fi
printf '%s %s %s\n' "$1" "$HOSTNAME" "$(command tty)"
