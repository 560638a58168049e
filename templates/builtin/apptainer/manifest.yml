name: Apptainer container
category: Python and containers
order: 170
script: apptainer.sh
notes: >
  Runs a command in a container image, with the node's GPU driver passed in. It also works with
  Singularity.
needs:
  software:
    CONTAINER_MODULE: [apptainer, singularity, singularitypro]
parameters:
  - name: IMAGE
    label: Image
    help: A .sif file on the cluster, or an address that starts with docker://.
  - name: COMMAND
    label: Command in it
