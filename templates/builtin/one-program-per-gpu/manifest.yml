name: One program per GPU
category: General
order: 50
script: one-program-per-gpu.sh
notes: >
  Starts one copy of a program for each card of a node, each on a card of its own, and waits for
  them all.
