# shellcheck shell=bash
# discard-run FOLDER TOKEN [RUN]: removes the stage and the run that a submission without a job has made.
for stage in "$1"/.jobsmith/stages/*; do
    [[ $(cat -- "$stage/maker" 2>/dev/null) != *" $2" ]] || rm -rf -- "$stage" || exit
done
# The number may be another submission's by now.
[[ -n $3 && $(cat -- "$3/.jobsmith-run" 2>/dev/null) == "$2" ]] || exit 0

# A site's wrapper may have made a job without saying so. Submitting itself writes only the script.
read_queue
written=$(find "$3" -name '.jobsmith-*' -prune -o -name '*.jobsmith' -prune -o -type f -cnewer "$3/.jobsmith-run" -printf .)
is_in_use "$3" || ((${#written} > 1)) || rm -rf -- "$3"
