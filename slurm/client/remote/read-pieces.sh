# shellcheck shell=bash
# read-pieces PATH SIZE OFFSET...: prints SIZE bytes from each offset.
path=$1 size=$2
shift 2
for offset; do
    command tail -c "+$((offset + 1))" <"$path" 2>/dev/null | command head -c "$size"
done
