#pragma once

#include "base/cancel.h"

/// The system keychain. Calls block; from another thread they need the main one's event loop.
namespace sq::keychain {

inline const QLatin1String anthropic("anthropic");
inline const QLatin1String openai("openai");
inline const QLatin1String github("github");

/// An empty string if no such key is saved.
Result<QString> read(const QString &name, const Cancel &cancel = {});

/// An empty key removes the saved one.
Result<> write(const QString &name, const QString &key, const Cancel &cancel = {});

} // namespace sq::keychain
