#pragma once

#include "git/repository.h"

namespace sq {

/// Tells whether a working tree or its branches may have changed, without running git.
class Vigil
{
public:
    /// `top` is at the top of its working tree.
    static Result<Vigil> over(const Repository &top);

    /// `time` is in milliseconds since 1970.
    bool sawChangeSince(qint64 time) const;
    /// Returns once it has. The longer ago that is, and the longer a look takes, the rarer they
    /// are.
    Result<> awaitChangeSince(qint64 time, const Cancel &cancel) const;

private:
    QByteArrayList m_paths; ///< Its files and folders, and those of git's own that matter.
};

} // namespace sq
