<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.jobsmith.Jobsmith</id>
  <name>Jobsmith</name>
  <summary>Run GPU jobs on Slurm clusters</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>Jobsmith logs in to a Slurm cluster over SSH, fits a template to it, and shows the mistakes in a
    batch script as you type, before they cost hours in the queue.</p>
    <p>It then submits the job, follows and plots its output, and explains why it failed. It installs
    nothing on the cluster.</p>
  </description>
  <launchable type="desktop-id">jobsmith.desktop</launchable>
  <provides>
    <binary>jobsmith</binary>
    <binary>jobsmith-cli</binary>
    <mediatype>application/x-slurm-script</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.1.0" date="2026-12-26"/>
  </releases>
</component>
