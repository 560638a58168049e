whatis("The Slurm commands")
