#pragma once

#include "settings/settingspage.h"

namespace sq {
class IndexKeeper;
}

/// Each fills one page of Settings.
namespace sq::pages {

void general(SettingsPage &page);
void agents(SettingsPage &page);
void writers(SettingsPage &page);
void routerRules(SettingsPage &page);
void accounts(SettingsPage &page);
void supervisors(SettingsPage &page);
void hosts(SettingsPage &page);
void privacy(SettingsPage &page, IndexKeeper &index);
void storage(SettingsPage &page);

/// The part of Privacy that is about the index of conversations.
void addIndexSection(SettingsPage &page, IndexKeeper &index);

} // namespace sq::pages
