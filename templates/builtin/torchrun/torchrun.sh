#!/bin/bash
#SBATCH --job-name=torchrun
#SBATCH --partition=<GPU_PARTITION>
#SBATCH --gres=gpu:<GPU_FLAVOR>:2
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=1     # torchrun starts the rest
#SBATCH --cpus-per-task=8
#SBATCH --mem=32G
#SBATCH --time=01:00:00
#SBATCH --output=%x-%j.out

ENVIRONMENT=<ENVIRONMENT>
PROGRAM=train.py

# "conda activate" needs an interactive shell's set-up. This has its effect without.
if [[ -d $ENVIRONMENT/conda-meta ]]; then
    export CONDA_PREFIX=$ENVIRONMENT PATH=$ENVIRONMENT/bin:$PATH
    for hook in "$ENVIRONMENT"/etc/conda/activate.d/*.sh; do
        [[ ! -f $hook ]] || source "$hook"
    done
else
    source "$ENVIRONMENT/bin/activate" || exit
fi
export PYTHONUNBUFFERED=1       # so that the log shows each line at once

# A port of this job's own, since jobs may share a node.
meeting_point=$(hostname):$((20000 + SLURM_JOB_ID % 10000))
srun --cpus-per-task="$SLURM_CPUS_PER_TASK" torchrun --nnodes="$SLURM_JOB_NUM_NODES" --nproc_per_node=gpu \
    --rdzv_backend=c10d --rdzv_id="$SLURM_JOB_ID" --rdzv_endpoint="$meeting_point" "$PROGRAM" "$@"
