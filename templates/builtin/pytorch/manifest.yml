name: PyTorch on one GPU
category: Python and containers
order: 140
script: pytorch.sh
notes: >
  Runs a Python program in your own environment. PyTorch brings its own CUDA, so no module is
  loaded.
parameters:
  - name: ENVIRONMENT
    label: Python environment
    type: environment
    help: The folder of a conda environment or a virtualenv that has PyTorch.
  - name: PROGRAM
    label: Program
    help: Attach your own, and name it here.
