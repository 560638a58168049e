name: Expanse (San Diego)
category: Centres
order: 220
script: expanse.sh
notes: >
  The OpenACC Laplace solver on a quarter of a V100 node. Use is charged by the GPU-hour. To compile
  by hand, choose gpu-debug and start an interactive job.
centre: true
needs:
  partitions: [gpu-shared, gpu-debug]
  modules: [slurm, gpu]
parameters:
  - name: MESH
    label: Points along an edge
    type: integer
    min: 3
    max: 16384
