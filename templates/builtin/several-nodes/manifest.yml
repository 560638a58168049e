name: Several nodes
category: General
order: 70
script: several-nodes.sh
notes: >
  One task for each GPU on several nodes, as MPI programs want. The GPU count is per node.
