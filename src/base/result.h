#pragma once

#include <QCoreApplication>
#include <QString>

#include <expected>

namespace sq {

/// The translation context of everything outside the widgets.
struct Tr
{
    Q_DECLARE_TR_FUNCTIONS(sq::Tr)
};

struct Error
{
    enum class Kind {
        Failed,
        Cancelled,
        NotFound,
        Writer,      ///< A model failed; the built-in writer would not.
        TooLong,     ///< A model refused the size of its input.
        Unreachable, ///< A connection failed; another try may work.
        Busy,        ///< Another process holds a lock; another try may work.
        Unseen,      ///< What runs cannot be seen, so nothing may be concluded.
        Unsettled,   ///< It may have taken effect, so it must not be undone.
        Conflict,    ///< Two branches do not merge; an agent could resolve that.
        Rejected,    ///< The remote has commits that a push would replace.
        Uncommitted, ///< It needs the quest's changes to be committed.
        Login,       ///< A token is missing or refused.
        Usage,
    };

    QString message; ///< A sentence that the user can act on.
    Kind kind = Kind::Failed;
};

template <typename T = void>
struct [[nodiscard]] Result : std::expected<T, Error>
{
    using std::expected<T, Error>::expected;
};

inline std::unexpected<Error> fail(QString message, Error::Kind kind = Error::Kind::Failed)
{
    return std::unexpected(Error{std::move(message), kind});
}

template <typename T>
bool failedAs(const Result<T> &result, Error::Kind kind)
{
    return !result && result.error().kind == kind;
}

/// The result without its value.
template <typename T>
Result<> withoutValue(const Result<T> &result)
{
    return result ? Result<>() : std::unexpected(result.error());
}

/// What `work` returns, or an error if memory runs out on the way.
template <typename Work>
std::invoke_result_t<Work> withinMemory(Work &&work)
{
    try {
        return work();
    } catch (const std::bad_alloc &) {
        return fail(Tr::tr(
            "There is not enough memory for this. Close other programs, or raise the memory limit, and try again."));
    }
}

template <typename T>
T unwrap(Result<T> &&result)
{
    if constexpr (!std::is_void_v<T>)
        return *std::move(result);
}

} // namespace sq

/// The value of a Result, or an early return of its error. Keep it out of a braced initialiser:
/// GCC does not destroy the members that were made before it.
#define TRY(...)                                                                                   \
    ({                                                                                             \
        auto tried = (__VA_ARGS__);                                                                \
        if (!tried)                                                                                \
            return std::unexpected(std::move(tried.error()));                                      \
        ::sq::unwrap(std::move(tried));                                                            \
    })
