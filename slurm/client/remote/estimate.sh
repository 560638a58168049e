# shellcheck shell=bash
# Prints what Slurm would do with the script on its input. It submits nothing.
SLURM_TIME_FORMAT=%s command sbatch --test-only 2>&1
true
