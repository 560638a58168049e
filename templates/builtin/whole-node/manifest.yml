name: Whole node
category: General
order: 30
script: whole-node.sh
notes: >
  Every GPU, every CPU and all the memory of one node, shared with no other job. For programs that
  use several cards at once.
