# shellcheck shell=bash
# find-metrics: its input is "folder PATH", then "log PATH" for each log of the jobs there, and so on; a NUL ends each word.
# It prints three words at a time, each with a NUL: "file MTIME PATH" for every metrics.csv in or a little below a folder, and
# "lines LOG TEXT" with those lines near the beginning of a log that may name one of them.
names=''
while read -rd '' kind && IFS='' read -rd '' path; do
    if [[ $kind == folder ]]; then
        names=''
        while read -rd '' time && IFS='' read -rd '' file; do
            printf 'file\0%s\0%s\0' "$time" "${path%/}/$file"
            names+=${names:+$'\n'}${file%/metrics.csv}
        done < <(command timeout 5 find -H "$path" -mindepth 1 -maxdepth 5 '(' -name '.?*' -o -name site-packages ')' -prune \
            -o '(' -name metrics.csv -o -name 'metrics_task[0-9]*.csv' ')' -type f -printf '%Ts\0%P\0' 2>/dev/null)
    elif [[ -n $names && -f $path ]]; then
        printf 'lines\0%s\0' "$path"
        command head -c 65536 -- "$path" 2>/dev/null | command tr '\0\r' '\n' |
            LC_ALL=C command grep -aF -m 10 -f <(printf '%s\n' "$names")
        printf '\0'
    fi
done
exit 0
