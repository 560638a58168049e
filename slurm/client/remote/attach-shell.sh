# shellcheck shell=bash
# attach-shell FOLDER IDLE_SECONDS: runs in a step with a terminal, and joins that to the shell of
# `keep-shell.sh`. It exits 0 when the shell has ended, and 75 when another terminal has taken over.
#
# That this runs proves nothing: after a lid was closed, sshd and srun may linger for hours. So the laptop
# sends the byte 255 now and then, which no UTF-8 text has. It is counted, and kept from the shell.
export LC_ALL=C
folder=$1 replayed=$((256 << 10)) most_behind=$((2 << 20))

# Slurm calls a job running before its script is.
until [[ -s $folder/terminal ]] || ((SECONDS > 60)); do
    sleep 0.1
done
if [[ -L $folder || ! -O $folder ]] || ! cd -- "$folder" || ! read -r device <terminal; then
    echo "The job's shell was not found in $folder on $HOSTNAME."
    exit 1
fi

resize() {
    local rows columns
    read -r rows columns < <(stty size)
    stty -F "$device" rows "$rows" cols "$((columns - ${1:-0}))"
}

# Shows the latest output, and then what follows it. Old questions to the terminal are left out: it would
# answer them again, into the shell.
show() {
    local size begin
    size=$(stat --format=%s screen) || return
    begin=$((size > replayed ? size - replayed : 0))
    tail -c "+$((begin + 1))" screen | head -c "$((size - begin))" |
        sed -E 's/\x1b\[[?>=]?[0-9;]*([cnq]|[$]p)//g; s/\x1bP[$]q[^\x1b]*\x1b\\//g'
    tail -c "+$((size + 1))" -s 0.05 -f screen 2>/dev/null 3<&- &
    follower=$!
}

# Else Ctrl+C would seem not to stop a program that prints faster than the link carries.
catch_up() {
    local position size
    read -r _ position <"/proc/$follower/fdinfo/3" && size=$(stat --format=%s screen) || return
    ((size - position > most_behind)) || return
    kill "$follower" && wait "$follower"
    printf '\r\n\e[0m[Output came faster than it could be shown, and some is left out.]\r\n'
    show
} 2>/dev/null

echo $$ >relay
echo "$2" >limit.new && mv limit.new limit
printf . >>beats
stty raw -echo
exec 4<&0
tee >(exec stdbuf -o0 tr -cd '\377' >>beats) <&4 | stdbuf -o0 tr -d '\377' 1<>keys &
trap 'kill $(jobs -p) 2>/dev/null' EXIT
show
# Only a change of size makes a program such as vim draw its screen again.
resize 1
sleep 0.1
resize
trap resize WINCH

while read -r latest 2>/dev/null <relay; do
    [[ $latest == "$$" ]] || exit 75
    catch_up
    sleep 0.3
done
# For the shell's last words.
sleep 0.2
