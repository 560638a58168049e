# shellcheck shell=bash
# inspect-paths PATH...: prints one letter for each absolute path. See FileLookup.
for path; do
    if [[ -d $path ]]; then
        [[ -w $path ]] && kind=d || kind=r
    elif [[ -e $path ]]; then
        [[ -x $path ]] && kind=x || kind=f
    else
        until [[ -e $path/. || -e $path ]]; do path=${path%/*}; done
        [[ -d $path/. && -w $path/. ]] && kind=m || kind=u
    fi
    printf %s "$kind"
done
