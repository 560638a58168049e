#!/bin/bash
#SBATCH --job-name=program-per-gpu
#SBATCH --partition=<GPU_PARTITION>
#SBATCH --gres=gpu:<GPU_FLAVOR>:<GPUS_PER_NODE>
#SBATCH --nodes=1
#SBATCH --ntasks=<GPUS_PER_NODE>
#SBATCH --cpus-per-task=2
#SBATCH --mem-per-cpu=2G
#SBATCH --time=01:00:00
#SBATCH --output=%x-%j.out

module load <CUDA_MODULE>

# Put your own program in place of this function's body. It gets its number as $1.
program() {
    echo "Program $1 has $(nvidia-smi --list-gpus)"
    sleep 5
}
export -f program

steps=()
for number in $(seq "$SLURM_NTASKS"); do
    srun --exclusive --ntasks=1 --cpus-per-task="$SLURM_CPUS_PER_TASK" --gres=gpu:1 bash -c "program $number" &
    steps+=($!)
done

# The job fails if any of them does.
status=0
for step in "${steps[@]}"; do
    wait "$step" || status=1
done
exit "$status"
