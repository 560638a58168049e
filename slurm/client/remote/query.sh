# shellcheck shell=bash
# query COMMAND...: runs a Slurm command free of the user's own filters and formats.
unset "${!SQUEUE_@}" "${!SINFO_@}" "${!SACCT_@}" "${!SCONTROL_@}" "${!SCANCEL_@}" SLURM_JSON SLURM_YAML
SLURM_TIME_FORMAT=%s SLURM_BITSTR_LEN=0 command "$@"
