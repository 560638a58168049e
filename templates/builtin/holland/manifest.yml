name: Holland Computing Center (Nebraska)
category: Centres
order: 240
script: holland.sh
notes: >
  Model and memory are node features here; without the constraint you get the next free card. For
  guest_gpu, start from the preemptible template.
centre: true
needs:
  partitions: [gpu, guest_gpu]
  features: [gpu_v100, gpu_32gb]
parameters:
  - name: LOG_FOLDER
    label: Folder for the logs
    help: A full path, such as /work/GROUP/USER.
