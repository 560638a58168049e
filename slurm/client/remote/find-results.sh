# shellcheck shell=bash
# find-results FOLDER MOST FROM [UNTIL]: prints the size, the time, a mark and the path of the files below FOLDER,
# with a NUL after each. For a run these are all files, and the mark "new" says that one has changed since its code was
# put there. Elsewhere they are those near the top that were last written between the two times.
[[ -e $1 ]] || fail "it is no longer on the cluster"
cd -- "$1" || exit
if [[ -f .jobsmith-run ]]; then
    which=(-type f '(' -cnewer .jobsmith-run -printf '%s %Ts new %P\0' -o -printf '%s %Ts old %P\0' ')')
else
    depth=(-maxdepth 5)
    which=(-name '.?*' -prune -o -type f -newermt "@$3" ${4:+! -newermt "@$4"} -printf '%s %Ts new %P\0')
fi
find . "${depth[@]}" '(' -name __pycache__ -o -name '.jobsmith*' -o -name '*.jobsmith' ')' -prune -o "${which[@]}" 2>/dev/null |
    tr '\0\n' '\n\0' | head -n "$2" | tr '\0\n' '\n\0'
exit 0
