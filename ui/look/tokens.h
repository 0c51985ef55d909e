#pragma once

#include <QColor>
#include <QPalette>

/// Every colour and distance of the look.
namespace sq {

enum class Tone {
    Text,
    Muted,
    Disabled,
    Accent,
    OnAccent,
    Warning,
    Danger,
    Success,
    Line,
    Edge, ///< Of something to type in or tick, which a hairline would not make out.
    // Surfaces, from the back to the front.
    Sidebar,
    List,
    Pane,
    Raised,
    Floating,
};

namespace space {
constexpr int tight = 4;
constexpr int gap = 8;
constexpr int inset = 12;
constexpr int margin = 16;
constexpr int radius = 6;
} // namespace space

bool isDark();
/// In whichever theme is on.
QColor colour(Tone tone);
QColor faded(QColor colour, qreal opacity);
QPalette paletteFor(bool dark);

} // namespace sq
