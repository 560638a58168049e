name: Array sweep
category: General
order: 80
script: array-sweep.sh
notes: >
  Runs the same job once for each value of a list, two at a time. Keep the array's indices in step
  with the list: they count from 0.
parameters:
  - name: VALUES
    label: Values
    help: With blanks between them.
