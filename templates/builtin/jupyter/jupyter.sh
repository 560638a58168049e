#!/bin/bash
#SBATCH --job-name=jupyter
#SBATCH --partition=<GPU_PARTITION>
#SBATCH --gres=gpu:<GPU_FLAVOR>:1
#SBATCH --cpus-per-task=4
#SBATCH --mem=16G
#SBATCH --time=02:00:00
#SBATCH --output=%x-%j.out

ENVIRONMENT=<ENVIRONMENT>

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

# Anyone on the cluster can reach the port, so the token is all that keeps them out.
chmod go-rw "$(readlink /proc/$$/fd/1)"
JUPYTER_TOKEN=$(python -c 'import secrets; print(secrets.token_hex(24))') || exit
export JUPYTER_TOKEN
port=$((20000 + SLURM_JOB_ID % 10000))

echo "Jupyter will listen at http://$(hostname):$port/lab?token=$JUPYTER_TOKEN"
jupyter lab --no-browser --ip=0.0.0.0 --port="$port" --ServerApp.port_retries=0
