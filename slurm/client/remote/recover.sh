# shellcheck shell=bash
# recover FOLDER CLAIM: prints the receipt of an interrupted submit.sh.
# Exits 70 if sbatch was never run, having put a file in the claim's place so that it never will be.
# Any other failure means that it is not known yet.
builtin cd -- "$1" || exit 75
for _ in {1..25}; do
    (set -C && : >"$2") 2>/dev/null
    [[ ! -f $2 ]] || exit 70
    [[ ! -e $2/receipt ]] || exec cat -- "$2/receipt"
    command sleep 0.2
done
exit 75
