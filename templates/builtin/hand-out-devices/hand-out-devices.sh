#!/bin/bash
#SBATCH --job-name=hand-out-devices
#SBATCH --partition=<GPU_PARTITION>
#SBATCH --gres=gpu:<GPU_FLAVOR>:2
#SBATCH --nodes=1
#SBATCH --cpus-per-task=4
#SBATCH --mem=8G
#SBATCH --time=01:00:00
#SBATCH --output=%x-%j.out

module load <CUDA_MODULE>

# Slurm lists the job's cards with commas between them.
IFS=, read -ra devices <<<"$CUDA_VISIBLE_DEVICES"
programs=()
for device in "${devices[@]}"; do
    # Put your own program in place of printenv.
    CUDA_VISIBLE_DEVICES=$device printenv CUDA_VISIBLE_DEVICES &
    programs+=($!)
done

status=0
for program in "${programs[@]}"; do
    wait "$program" || status=1
done
exit "$status"
