name: A GPU job to repair
notes: An Open OnDemand template whose GPU request is wrong. Find the mistake, mend it, and submit the job.
script: broken.slurm
