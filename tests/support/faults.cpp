#include "support/faults.h"

#include "support/sandbox.h"

namespace sq::test {

Finished runWithFault(Command command, int step, bool fullDisk)
{
    command.environment.insert("LD_PRELOAD", builtProgram("libfaults.so"));
    command.environment.insert("ASAN_OPTIONS", "verify_asan_link_order=0:detect_leaks=0");
    command.environment.insert("FAULT_STEP", QString::number(step));
    if (fullDisk)
        command.environment.insert("FAULT_FULL", "1");
    return must(run(command));
}

} // namespace sq::test
