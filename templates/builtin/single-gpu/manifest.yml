name: Single GPU
category: General
order: 20
script: single-gpu.sh
notes: >
  One program on one card, with a few CPUs to feed it. Most training and simulation jobs start
  from here.
