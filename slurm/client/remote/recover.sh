# shellcheck shell=bash
# recover FOLDER CLAIM: prints the receipt of an interrupted submit.sh.
# Exits 70 if sbatch was never run, having taken the claim so that it never will be, and 75 if
# there is a claim but no receipt yet.
[[ -d $1 ]] || exit 70
builtin cd -- "$1" || exit
if command mkdir -- "$2" 2>/dev/null; then
    exit 70
fi
[[ -e $2/receipt ]] || exit 75
command cat -- "$2/receipt"
