# shellcheck shell=bash
# find-logs FOLDER ID...: prints the files in and just below FOLDER that have an ID in their name,
# NUL after each.
folder=$1
shift
for id; do
    command timeout 10 find -H "$folder" -maxdepth 2 -type f -name "*$id*" -print0 2>/dev/null
done | command head -z -n 200
