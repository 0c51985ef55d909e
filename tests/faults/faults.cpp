// Preloaded into a program, this counts its steps: each write to a file, each change to a folder
// and each start of another program. At step FAULT_STEP the program is killed, or, if FAULT_FULL
// is set, the disk is full from then on.

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>

#include <dlfcn.h>
#include <sys/stat.h>

namespace {

struct Plan
{
    Plan() { ::unsetenv("LD_PRELOAD"); }

    const char *step = std::getenv("FAULT_STEP");
    bool fillsDisk = std::getenv("FAULT_FULL") != nullptr;
    std::atomic_int taken = 0;
} plan;

/// Returns whether the step finds the disk full.
bool takeStep()
{
    if (!plan.step || ++plan.taken < std::atoi(plan.step))
        return false;
    if (!plan.fillsDisk)
        std::raise(SIGKILL);
    return true;
}

template <typename Value, typename... Arguments>
Value step(const char *name, bool needsRoom, Arguments... arguments)
{
    if (takeStep() && needsRoom) {
        errno = ENOSPC;
        return -1;
    }
    return reinterpret_cast<Value (*)(Arguments...)>(::dlsym(RTLD_NEXT, name))(arguments...);
}

} // namespace

extern "C" {

ssize_t write(int file, const void *bytes, size_t size)
{
    static const auto real = reinterpret_cast<decltype(&write)>(::dlsym(RTLD_NEXT, "write"));
    struct stat status = {};
    const bool toDisk = ::fstat(file, &status) == 0 && S_ISREG(status.st_mode);
    return toDisk ? step<ssize_t>("write", true, file, bytes, size) : real(file, bytes, size);
}

ssize_t pwrite64(int file, const void *bytes, size_t size, off64_t offset)
{
    return step<ssize_t>("pwrite64", true, file, bytes, size, offset);
}

int rename(const char *from, const char *to) noexcept
{
    return step<int>("rename", false, from, to);
}

int renameat2(int fromFolder, const char *from, int toFolder, const char *to,
              unsigned flags) noexcept
{
    return step<int>("renameat2", false, fromFolder, from, toFolder, to, flags);
}

int linkat(int fromFolder, const char *from, int toFolder, const char *to, int flags) noexcept
{
    return step<int>("linkat", false, fromFolder, from, toFolder, to, flags);
}

int pipe2(int ends[2], int flags) noexcept
{
    return step<int>("pipe2", false, ends, flags);
}
}
