# shellcheck shell=bash disable=SC2016 # the loop is expanded on the nodes
# watch-gpus JOB NODES: prints "NODE, INDEX, LOAD, USED, TOTAL" for each of the job's cards, every
# two seconds, from one step that shares the job's resources.
#
# Where a site does not hide other jobs' cards, --id does. It cannot name a MIG slice.
command srun --jobid="$1" --overlap --nodes="$2" --ntasks="$2" --ntasks-per-node=1 --job-name=jobsmith-gpu-watch \
    --mpi=none --input=none --chdir=/ bash -c '
    [[ $CUDA_VISIBLE_DEVICES != [0-9]* ]] || set -- --id="$CUDA_VISIBLE_DEVICES"
    while rows=$(nvidia-smi "$@" --query-gpu=index,utilization.gpu,memory.used,memory.total --format=csv,noheader,nounits); do
        sed "s/^/$SLURMD_NODENAME, /" <<<"$rows"
        sleep 2
    done
    echo "$rows" >&2
    exit 1'
