# shellcheck shell=bash
# After claim.sh and its arguments, SBATCH_ARGUMENT...: runs sbatch once.
jobsmith_sbatch "$@"
jobsmith_receipt
