# shellcheck shell=bash
# resize-terminal HOST DEVICE COLUMNS ROWS. A second login may have landed on another host.
[[ $HOSTNAME != "$1" ]] || command stty -F "$2" cols "$3" rows "$4"
