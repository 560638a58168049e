name: Jupyter
category: Python and containers
order: 160
script: jupyter.sh
notes: >
  JupyterLab on a GPU node. When it runs, choose Open in browser on the Jobs page. Cancel the job
  when you are done: it holds its GPU until then.
parameters:
  - name: ENVIRONMENT
    label: Python environment
    type: environment
    help: The folder of a conda environment or a virtualenv that has JupyterLab.
