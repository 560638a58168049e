name: MOGON II (Mainz)
category: Centres
order: 210
script: mogon.sh
notes: >
  Six programs on the six cards of an m2_gpu node. Use every GPU that you ask for, or you may lose
  your account. Build in m2_gpu-compile, not on the login node, whose CPU differs.
centre: true
needs:
  partitions: [m2_gpu, m2_gpu-compile]
