# shellcheck shell=bash
# receive-files FOLDER: stores what comes on its input, below FOLDER. A folder is "d 0 0 NAME" and a
# NUL. A file is "f SIZE MTIME NAME", with x for f if it is executable, a NUL, its bytes and a dot.
command mkdir -p -- "$1" && builtin cd -- "$1" || exit
part=$PWD/.jobsmith-part-$BASHPID
trap 'command rm -f -- "$part"' EXIT
trap 'exit 1' HUP TERM PIPE
fail() {
    printf '%s: %s\n' "$name" "${1##*: }" >&2
    exit 1
}

while IFS='' LC_ALL=C read -r -d '' head; do
    name=${head#* * * }
    read -r kind size time _ <<<"$head"
    # Folders come before what they hold, so every step of a path is checked here.
    if [[ $kind == d ]]; then
        [[ ! -L ./$name ]] || fail "it is a link, which could lead out of the folder"
        [[ -d ./$name ]] || said=$(command mkdir -- "./$name" 2>&1) || fail "$said"
        continue
    fi
    said=$(command dd of="$part" bs=1M count="$size" iflag=count_bytes,fullblock status=none 2>&1) || fail "$said"
    read -r -N 1 _ || fail "it did not arrive whole"
    [[ $kind == f ]] || command chmod +x -- "$part"
    command touch -d "@$time" -- "$part"
    said=$(command mv -fT -- "$part" "./$name" 2>&1) || fail "$said"
done
