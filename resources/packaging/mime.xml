<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-slurm-script">
    <comment>Slurm job script</comment>
    <sub-class-of type="application/x-shellscript"/>
    <glob pattern="*.slurm"/>
    <glob pattern="*.sbatch"/>
    <magic priority="60">
      <match type="string" offset="0:1000" value="\n#SBATCH"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-jobsmith-workshop">
    <comment>Jobsmith workshop</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.jobsmith"/>
  </mime-type>
</mime-info>
