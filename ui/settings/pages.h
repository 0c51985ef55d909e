#pragma once

#include "settings/settingspage.h"

/// Each fills one page of Settings.
namespace sq::pages {

void general(SettingsPage &page);
void agents(SettingsPage &page);
void writers(SettingsPage &page);
void routerRules(SettingsPage &page);
void accounts(SettingsPage &page);
void supervisors(SettingsPage &page);
void privacy(SettingsPage &page);
void storage(SettingsPage &page);

} // namespace sq::pages
