name: Preemptible, with checkpoints
category: General
order: 90
script: preemptible.sh
notes: >
  Borrows idle cards that their owners can take back at any time. The job saves its place after each
  step, goes back into the queue when it is stopped, and carries on from there.
needs:
  queue: preemptible
parameters:
  - name: STEPS
    label: Steps
    type: integer
    min: 1
