name: By GPU model and memory
category: General
order: 40
script: gpu-model-and-memory.sh
notes: >
  For work that needs a certain card or a certain amount of GPU memory. Choose both in the form;
  Jobsmith writes them the way this cluster wants.
