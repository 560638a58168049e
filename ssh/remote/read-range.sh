# shellcheck shell=bash
# read-range PATH OFFSET MOST: prints "SIZE INODE MTIME OFFSET", then up to MOST bytes from there.
# A negative offset counts from the end. Exits 44 if there is no such file.
path=$1 offset=$2 most=$3
[[ -e $path ]] || exit 44
[[ -f $path ]] || { echo "it is not a regular file" >&2 && exit 1; }
# Opening it makes NFS look at the server, so the size that follows is fresh.
exec 4<"$path" || exit
facts=$(command stat -L -c '%s %i %Y' -- "$path") || exit
size=${facts%% *}
((offset >= 0)) || offset=$((size + offset < 0 ? 0 : size + offset))
echo "$facts $offset"
((offset >= size)) || command tail -c "+$((offset + 1))" <&4 2>/dev/null | command head -c "$most"
