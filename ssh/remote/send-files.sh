# shellcheck shell=bash
# send-files FOLDER MARKER: for each "SIZE NAME" on its input, with NUL after each, prints that many
# bytes of the file and then MARKER. A file that has shrunk puts the marker out of place.
builtin cd -- "$1" || exit
while IFS='' LC_ALL=C read -r -d '' head; do
    command dd if="./${head#* }" bs=256K count="${head%% *}" iflag=count_bytes status=none || exit
    printf %s "$2"
done
