#pragma once

#include <QString>

namespace sq {

/// Installs the translation and locale for a value of the setting `window.language`.
void installLanguage(const QString &choice);

} // namespace sq
