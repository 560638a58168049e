#!/bin/bash
#SBATCH --job-name=preemptible
#SBATCH --partition=<GPU_PARTITION>
#SBATCH --gres=gpu:<GPU_FLAVOR>:1
#SBATCH --mem=4G
#SBATCH --requeue
#SBATCH --open-mode=append      # keeps the log of earlier runs
#SBATCH --time=01:00:00
#SBATCH --output=%x-%j.out

STEPS=30

module load <CUDA_MODULE>

# A requeued job keeps its id.
checkpoint=checkpoint-$SLURM_JOB_ID
finished=0
if [[ -f $checkpoint ]]; then
    finished=$(<"$checkpoint")
    echo "Resuming after step $finished"
fi

for ((step = finished + 1; step <= STEPS; step++)); do
    # Put one step of your own work in place of this line.
    sleep 1 || exit

    # Renaming is all or nothing, so a stop at any moment leaves a whole checkpoint.
    echo "$step" >"$checkpoint.new" && mv "$checkpoint.new" "$checkpoint"
    echo "Finished step $step of $STEPS"
done
rm "$checkpoint"
