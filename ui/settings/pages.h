#pragma once

#include "settings/settingspage.h"

/// Each fills one page of Settings.
namespace sq::pages {

void general(SettingsPage &page);
void writers(SettingsPage &page);
void routerRules(SettingsPage &page);
void accounts(SettingsPage &page);
void supervisors(SettingsPage &page);
void privacy(SettingsPage &page);
void storage(SettingsPage &page);

inline QString tr(const char *text, const char *comment = nullptr, int count = -1)
{
    return QCoreApplication::translate("sq::pages", text, comment, count);
}

} // namespace sq::pages
