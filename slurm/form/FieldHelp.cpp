#include "slurm/form/FieldHelp.h"

#include "slurm/text/Wording.h"

namespace slurm {

QString explain(Field field)
{
    switch (field) {
    case Field::Partition:
        return Tr::tr("A queue with its own nodes, limits and waiting time.");
    case Field::Flavour:
        return Tr::tr("The model of GPU. Any model usually starts sooner than a certain one.");
    case Field::GpuCount:
        return Tr::tr("Ask for one, unless your program is written to use several.");
    case Field::GpuMemory:
        return Tr::tr("The memory on each card, which must hold your model and its batch.");
    case Field::Constraint:
        return Tr::tr("Labels that the nodes must have. Join them with & for both, or | for either.");
    case Field::Nodes:
        return Tr::tr("How many computers. Most programs can use only one.");
    case Field::Tasks:
        return Tr::tr(
            "How many copies of your program srun starts. Leave it at 1, except for MPI and the like.");
    case Field::Cpus:
        return Tr::tr("Processor cores for your program's threads, such as those that load data.");
    case Field::Memory:
        return Tr::tr("The computer's main memory, not the GPU's. A job that uses more is stopped.");
    case Field::MemoryScope:
        return Tr::tr("Whether the amount is for each node, each CPU or each GPU.");
    case Field::Time:
        return Tr::tr("The job is stopped after this long. Shorter jobs often start sooner.");
    case Field::Name:
        return Tr::tr("What the job is called in the queue.");
    case Field::Account:
        return Tr::tr("The project that the job's hours are charged to. It is not your user name.");
    case Field::Qos:
        return Tr::tr("A quality of service: a set of limits and a priority. Few jobs need to name one.");
    case Field::Output:
        return Tr::tr("The file for what the job prints. %j becomes its number, and %x its name.");
    case Field::Error:
        return Tr::tr("A file of its own for error messages. Without one they go into the output.");
    case Field::Modules:
        return Tr::tr("Software that the centre has installed, and that the job switches on.");
    case Field::Array:
        return Tr::tr("Runs the script once for each number. 1-10%2 means ten runs, two at a time.");
    case Field::Dependency:
        return Tr::tr("Another job that must end before this one starts.");
    case Field::MailUser:
        return Tr::tr("Where Slurm sends its mail about this job.");
    case Field::MailType:
        return Tr::tr("The events that you get a mail for.");
    case Field::Folder:
        return Tr::tr("Where the script and its files are put, and where the job starts.");
    }
    return {};
}

} // namespace slurm
