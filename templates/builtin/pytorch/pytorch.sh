#!/bin/bash
#SBATCH --job-name=pytorch
#SBATCH --partition=<GPU_PARTITION>
#SBATCH --gres=gpu:<GPU_FLAVOR>:1
#SBATCH --cpus-per-task=4
#SBATCH --mem=16G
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
export OMP_NUM_THREADS=$SLURM_CPUS_PER_TASK

python "$PROGRAM" "$@"
