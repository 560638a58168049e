name: Compile on a GPU node
category: Compile and run
order: 130
script: compile-on-a-gpu-node.sh
notes: >
  Builds your code where it will run. A program that was built on the login node may use
  instructions that the GPU nodes lack. Attach your sources, and give the command.
needs:
  queue: compile
parameters:
  - name: BUILD
    label: Build command
    help: Bash runs it in the job's folder.
