#include "look/tokens.h"

#include <QApplication>

namespace sq {
namespace {

QColor colourIn(bool dark, Tone tone)
{
    static constexpr std::pair<QRgb, QRgb> lightAndDark[] = {
        {0x1c2226, 0xe6e9ea}, // Text
        {0x5c656c, 0x969fa6}, // Muted
        {0x9aa1a6, 0x646c72}, // Disabled
        {0x0f7268, 0x43b8a7}, // Accent
        {0xffffff, 0x06201c}, // OnAccent
        {0x935400, 0xe8aa50}, // Warning
        {0xb92d27, 0xf27b76}, // Danger
        {0x1f7335, 0x72c578}, // Success
        {0xdfe2e4, 0x2a3035}, // Line
        {0xc3c9cd, 0x3c444b}, // Edge
        {0xedf0f0, 0x101315}, // Sidebar
        {0xf6f8f8, 0x16191c}, // List
        {0xffffff, 0x1b1f22}, // Pane
        {0xebeeef, 0x282e34}, // Raised
        {0xffffff, 0x2b3138}, // Floating
    };
    const auto [inLight, inDark] = lightAndDark[int(tone)];
    return dark ? inDark : inLight;
}

} // namespace

bool isDark()
{
    return QApplication::palette().color(QPalette::Window).lightness() < 128;
}

QColor colour(Tone tone)
{
    return colourIn(isDark(), tone);
}

QColor faded(QColor colour, qreal opacity)
{
    colour.setAlphaF(float(opacity));
    return colour;
}

QPalette paletteFor(bool dark)
{
    static constexpr std::pair<QPalette::ColorRole, Tone> roles[] = {
        {QPalette::Base, Tone::Pane},
        {QPalette::AlternateBase, Tone::Raised},
        {QPalette::Text, Tone::Text},
        {QPalette::WindowText, Tone::Text},
        {QPalette::ButtonText, Tone::Text},
        {QPalette::PlaceholderText, Tone::Muted},
        {QPalette::Highlight, Tone::Accent},
        {QPalette::HighlightedText, Tone::OnAccent},
        {QPalette::Link, Tone::Accent},
        {QPalette::Mid, Tone::Line},
        {QPalette::ToolTipBase, Tone::Floating},
        {QPalette::ToolTipText, Tone::Text}};
    QPalette palette(colourIn(dark, Tone::Raised), colourIn(dark, Tone::Pane));
    for (const auto &[role, tone] : roles)
        palette.setColor(role, colourIn(dark, tone));
    for (const QPalette::ColorRole role :
         {QPalette::Text, QPalette::WindowText, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, colourIn(dark, Tone::Disabled));
    return palette;
}

} // namespace sq
