<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="en_US">
<context>
    <name>gui</name>
    <message numerus="yes">
        <source>%n error(s)</source>
        <translation>
            <numerusform>%n error</numerusform>
            <numerusform>%n errors</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n warning(s)</source>
        <translation>
            <numerusform>%n warning</numerusform>
            <numerusform>%n warnings</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n note(s)</source>
        <translation>
            <numerusform>%n note</numerusform>
            <numerusform>%n notes</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln run(s)</source>
        <translation>
            <numerusform>%Ln run</numerusform>
            <numerusform>%Ln runs</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n run(s) of %1</source>
        <translation>
            <numerusform>%n run of %1</numerusform>
            <numerusform>%n runs of %1</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Continue, up to %n more time(s)</source>
        <translation>
            <numerusform>Continue, up to %n more time</numerusform>
            <numerusform>Continue, up to %n more times</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>gui::CleanUpDialog</name>
    <message numerus="yes">
        <source>Remove the code of %n run(s)? All that the jobs wrote or changed stays, and this computer still has the code.</source>
        <translation>
            <numerusform>Remove the code of %n run? All that the jobs wrote or changed stays, and this computer still has the code.</numerusform>
            <numerusform>Remove the code of %n runs? All that the jobs wrote or changed stays, and this computer still has the code.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>gui::CsvModel</name>
    <message numerus="yes">
        <source>%Ln row(s)</source>
        <translation>
            <numerusform>%Ln row</numerusform>
            <numerusform>%Ln rows</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>gui::FileActions</name>
    <message numerus="yes">
        <source>Delete %n item(s) on the cluster, with all that is in them?</source>
        <translation>
            <numerusform>Delete %n item on the cluster, with all that is in it?</numerusform>
            <numerusform>Delete %n items on the cluster, with all that is in them?</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>gui::FindBar</name>
    <message numerus="yes">
        <source>%n match(es)</source>
        <translation>
            <numerusform>%n match</numerusform>
            <numerusform>%n matches</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>gui::FlavourCard</name>
    <message numerus="yes">
        <source>%n job(s) waiting</source>
        <translation>
            <numerusform>%n job waiting</numerusform>
            <numerusform>%n jobs waiting</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>gui::GroupBar</name>
    <message numerus="yes">
        <source>%n run(s) of %1 did not succeed.</source>
        <translation>
            <numerusform>%n run of %1 did not succeed.</numerusform>
            <numerusform>%n runs of %1 did not succeed.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>gui::JobActions</name>
    <message numerus="yes">
        <source>Cancel %n job(s)</source>
        <translation>
            <numerusform>Cancel %n job</numerusform>
            <numerusform>Cancel %n jobs</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>the selected jobs (%n running)</source>
        <translation>
            <numerusform>the selected jobs (%n running)</numerusform>
            <numerusform>the selected jobs (%n running)</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>gui::JobsModel</name>
    <message numerus="yes">
        <source>%1 (%n run(s))</source>
        <translation>
            <numerusform>%1 (%n run)</numerusform>
            <numerusform>%1 (%n runs)</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>gui::ProblemsPanel</name>
    <message numerus="yes">
        <source>%n note(s) on style</source>
        <translation>
            <numerusform>%n note on style</numerusform>
            <numerusform>%n notes on style</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>gui::RunPanel</name>
    <message numerus="yes">
        <source>With %n unsaved tab(s), as shown</source>
        <translation>
            <numerusform>With %n unsaved tab, as shown</numerusform>
            <numerusform>With %n unsaved tabs, as shown</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>slurm</name>
    <message numerus="yes">
        <source>%n row(s)</source>
        <translation>
            <numerusform>%n row</numerusform>
            <numerusform>%n rows</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n more component(s)</source>
        <translation>
            <numerusform>%n more component</numerusform>
            <numerusform>%n more components</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n job(s)</source>
        <translation>
            <numerusform>%n job</numerusform>
            <numerusform>%n jobs</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n time(s)</source>
        <translation>
            <numerusform>%n time</numerusform>
            <numerusform>%n times</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n GPU(s)</source>
        <translation>
            <numerusform>%n GPU</numerusform>
            <numerusform>%n GPUs</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n CPU(s)</source>
        <translation>
            <numerusform>%n CPU</numerusform>
            <numerusform>%n CPUs</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n node(s)</source>
        <translation>
            <numerusform>%n node</numerusform>
            <numerusform>%n nodes</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n task(s)</source>
        <translation>
            <numerusform>%n task</numerusform>
            <numerusform>%n tasks</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>+ %Ln changed file(s)</source>
        <translation>
            <numerusform>+ %Ln changed file</numerusform>
            <numerusform>+ %Ln changed files</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln file(s)</source>
        <translation>
            <numerusform>%Ln file</numerusform>
            <numerusform>%Ln files</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n run(s) hit the time limit.</source>
        <translation>
            <numerusform>%n run hit the time limit.</numerusform>
            <numerusform>%n runs hit the time limit.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n run(s) ran out of memory.</source>
        <translation>
            <numerusform>%n run ran out of memory.</numerusform>
            <numerusform>%n runs ran out of memory.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Of %Ln completed run(s).</source>
        <translation>
            <numerusform>Of %Ln completed run.</numerusform>
            <numerusform>Of %Ln completed runs.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Use %1, and continue up to %n time(s)</source>
        <translation>
            <numerusform>Use %1, and continue up to %n time</numerusform>
            <numerusform>Use %1, and continue up to %n times</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>It has %n run(s).</source>
        <translation>
            <numerusform>It has %n run.</numerusform>
            <numerusform>It has %n runs.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n run(s)</source>
        <translation>
            <numerusform>%n run</numerusform>
            <numerusform>%n runs</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 allows you %n job(s) in the queue.</source>
        <translation>
            <numerusform>%1 allows you %n job in the queue.</numerusform>
            <numerusform>%1 allows you %n jobs in the queue.</numerusform>
        </translation>
    </message>
</context>
</TS>
