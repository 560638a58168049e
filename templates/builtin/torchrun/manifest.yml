name: PyTorch on several nodes
category: Python and containers
order: 150
script: torchrun.sh
notes: >
  Starts torchrun once on each node. It starts one process for each GPU there, and they find each
  other through the first node.
parameters:
  - name: ENVIRONMENT
    label: Python environment
    type: environment
    help: The folder of a conda environment or a virtualenv that has PyTorch.
  - name: PROGRAM
    label: Program
    help: Attach your own, and name it here.
