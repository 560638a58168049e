name: Hand out devices
category: General
order: 60
script: hand-out-devices.sh
notes: >
  For programs that always take the first GPU that they see. Each copy is shown one of the job's
  cards only.
