name: Spiedie (Binghamton)
category: Centres
order: 230
script: spiedie.sh
notes: >
  Copies a CUDA source to the cluster, builds it with cuBLAS on a P100, and runs a matrix product
  that checks itself.
centre: true
needs:
  partitions: [gpucompute]
parameters:
  - name: SIZE
    label: Rows and columns
    type: integer
    min: 1
    max: 16384
