name: Artemis (Sussex)
category: Centres
order: 200
script: artemis.sh
notes: >
  The GPU workshop's first job. Its output tells you the node, the card, its memory and its compute
  capability. The room shares six GPUs, so waiting is normal: do not submit it again.
centre: true
needs:
  partitions: [brighton, workshops]
