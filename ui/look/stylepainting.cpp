#include "look/style.h"

#include "look/shapes.h"

#include <QPainter>
#include <QPlainTextEdit>
#include <QStyleOption>

namespace sq {
namespace {

using shapes::Emphasis;

bool isEnabled(const QStyleOption &option)
{
    return option.state.testFlag(QStyle::State_Enabled);
}

QColor quietInk(const QStyleOption &option)
{
    return colour(isEnabled(option) ? Tone::Muted : Tone::Disabled);
}

Emphasis emphasisOf(const QStyleOption &option, const QWidget *widget)
{
    const auto *push = qstyleoption_cast<const QStyleOptionButton *>(&option);
    if ((push && push->features & QStyleOptionButton::DefaultButton)
        || (widget && widget->property(Style::primary).toBool()))
        return Emphasis::Primary;
    const bool isFlat = push && push->features & QStyleOptionButton::Flat;
    return isFlat || option.state & QStyle::State_AutoRaise ? Emphasis::Quiet : Emphasis::Usual;
}

/// The same option, with its label in the ink that its button needs.
template <typename Option>
Option inked(const QStyleOption *option, const QWidget *widget)
{
    Option copy = *static_cast<const Option *>(option);
    const Emphasis emphasis = emphasisOf(copy, widget);
    const bool isOn = copy.state.testFlag(QStyle::State_On);
    if (isEnabled(copy) && emphasis != Emphasis::Usual)
        copy.palette.setColor(QPalette::ButtonText,
                              colour(emphasis == Emphasis::Primary ? Tone::OnAccent
                                     : isOn                        ? Tone::Text
                                                                   : Tone::Muted));
    return copy;
}

void drawFrame(const QStyleOption &option, QPainter &painter, const QWidget *widget)
{
    const auto *editor = qobject_cast<const QPlainTextEdit *>(widget);
    if (editor && !editor->isReadOnly())
        shapes::field(painter, option);
    else if (widget && widget->isWindow())
        shapes::box(painter, option.rect, Qt::transparent, colour(Tone::Edge), 0);
    else
        shapes::box(painter, option.rect, Qt::transparent, colour(Tone::Line));
}

void drawRow(const QStyleOption &option, QPainter &painter)
{
    const auto *item = qstyleoption_cast<const QStyleOptionViewItem *>(&option);
    const bool isCell = item && item->viewItemPosition != QStyleOptionViewItem::OnlyOne
                        && item->viewItemPosition != QStyleOptionViewItem::Invalid;
    if (isCell)
        painter.fillRect(option.rect, shapes::rowTint(option));
    else
        shapes::box(painter, option.rect.adjusted(0, 1, 0, -1), shapes::rowTint(option));
}

void drawTab(const QStyleOptionTab &tab, QPainter &painter)
{
    const bool isSelected = tab.state.testFlag(QStyle::State_Selected);
    if (isSelected) {
        const QRect line = tab.rect.adjusted(space::gap, tab.rect.height() - 2, -space::gap, 0);
        painter.fillRect(line, colour(Tone::Accent));
    }
    if (tab.state & QStyle::State_HasFocus)
        shapes::box(painter, tab.rect.adjusted(2, 4, -2, -4), Qt::transparent,
                    colour(Tone::Accent));
    painter.setPen(isSelected || tab.state & QStyle::State_MouseOver ? colour(Tone::Text)
                                                                     : quietInk(tab));
    painter.drawText(tab.rect, Qt::AlignCenter | Qt::TextHideMnemonic, tab.text);
}

void drawIconAndText(const QStyleOptionToolButton &button, QPainter &painter)
{
    QRect line = button.rect.adjusted(space::gap, 0, 0, 0);
    button.icon.paint(&painter,
                      QStyle::alignedRect(Qt::LeftToRight, Qt::AlignLeft | Qt::AlignVCenter,
                                          button.iconSize, line),
                      Qt::AlignCenter, isEnabled(button) ? QIcon::Normal : QIcon::Disabled);
    line.setLeft(line.left() + button.iconSize.width() + 6);
    painter.setPen(button.palette.color(QPalette::ButtonText));
    painter.drawText(line, Qt::AlignVCenter,
                     button.fontMetrics.elidedText(button.text, Qt::ElideRight, line.width()));
}

void drawProgress(const QStyleOptionProgressBar &bar, QPainter &painter)
{
    QRectF track(0, 0, bar.rect.width(), 4);
    track.moveCenter(QRectF(bar.rect).center());
    shapes::box(painter, track, colour(Tone::Line), Qt::transparent, 2);
    if (bar.maximum > bar.minimum)
        track.setWidth(track.width() * std::max(bar.progress - bar.minimum, 0)
                       / (bar.maximum - bar.minimum));
    shapes::box(painter, track, colour(Tone::Accent), Qt::transparent, 2);
}

} // namespace

void Style::drawPrimitive(PrimitiveElement element, const QStyleOption *option, QPainter *painter,
                          const QWidget *widget) const
{
    const QPointF middle = QRectF(option->rect).center();
    switch (element) {
    case PE_PanelButtonCommand:
    case PE_PanelButtonTool:
        return shapes::button(*painter, *option, emphasisOf(*option, widget));
    case PE_PanelLineEdit:
        if (const auto *frame = qstyleoption_cast<const QStyleOptionFrame *>(option);
            frame && frame->lineWidth > 0)
            shapes::field(*painter, *option);
        return;
    case PE_Frame:
    case PE_FrameGroupBox:
        return drawFrame(*option, *painter, widget);
    case PE_PanelMenu:
    case PE_PanelTipLabel:
        return shapes::box(*painter, option->rect, colour(Tone::Floating), colour(Tone::Edge), 0);
    case PE_FrameTabBarBase:
        return shapes::hairline(*painter, option->rect, Qt::BottomEdge);
    case PE_IndicatorCheckBox:
    case PE_IndicatorItemViewItemCheck:
    case PE_IndicatorRadioButton:
        return shapes::indicator(*painter, *option, element == PE_IndicatorRadioButton);
    case PE_PanelItemViewItem:
        return drawRow(*option, *painter);
    case PE_IndicatorBranch:
        if (option->state & State_Children)
            shapes::chevron(*painter, middle,
                            option->state & State_Open ? Qt::DownArrow : Qt::RightArrow,
                            quietInk(*option));
        return;
    case PE_IndicatorArrowDown:
        return shapes::chevron(*painter, middle, Qt::DownArrow, quietInk(*option));
    case PE_IndicatorArrowUp:
        return shapes::chevron(*painter, middle, Qt::UpArrow, quietInk(*option));
    case PE_IndicatorArrowLeft:
        return shapes::chevron(*painter, middle, Qt::LeftArrow, quietInk(*option));
    case PE_IndicatorArrowRight:
        return shapes::chevron(*painter, middle, Qt::RightArrow, quietInk(*option));
    case PE_FrameFocusRect: // A push or tool button draws its own.
        if (option->state & State_KeyboardFocusChange
            && !(widget && (widget->inherits("QPushButton") || widget->inherits("QToolButton"))))
            shapes::box(*painter, option->rect, Qt::transparent, faded(colour(Tone::Accent), 0.7),
                        4);
        return;
    case PE_FrameLineEdit:
    case PE_FrameMenu:
    case PE_FrameTabWidget:
    case PE_PanelMenuBar:
    case PE_PanelItemViewRow:
    case PE_PanelScrollAreaCorner:
        return;
    default:
        QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

void Style::drawMenuItem(const QStyleOptionMenuItem &item, QPainter &painter) const
{
    constexpr int iconSize = 16;
    if (item.menuItemType == QStyleOptionMenuItem::Separator) {
        painter.fillRect(
            item.rect.adjusted(space::tight, space::tight, -space::tight, -space::tight),
            colour(Tone::Edge));
        return;
    }
    if (item.state & State_Selected && isEnabled(item))
        shapes::box(painter, item.rect, shapes::rowTint(item));
    const QColor ink = colour(isEnabled(item) ? Tone::Text : Tone::Disabled);
    const QRect sign(item.rect.left() + space::gap, item.rect.center().y() - (iconSize / 2) + 1,
                     iconSize, iconSize);
    if (item.checked)
        shapes::tick(painter, QRectF(sign).center(), ink);
    else
        item.icon.paint(&painter, sign, Qt::AlignCenter,
                        isEnabled(item) ? QIcon::Normal : QIcon::Disabled);
    const QRect line = item.rect.adjusted(iconSize + space::margin, 0, -space::inset, 0);
    painter.setPen(ink);
    painter.drawText(line, Qt::AlignVCenter | Qt::TextHideMnemonic, item.text.section('\t', 0, 0));
    painter.setPen(quietInk(item));
    painter.drawText(line, Qt::AlignVCenter | Qt::AlignRight, item.text.section('\t', 1));
    if (item.menuItemType == QStyleOptionMenuItem::SubMenu)
        shapes::chevron(painter, QPointF(line.right(), QRectF(line).center().y()), Qt::RightArrow,
                        ink);
}

void Style::drawControl(ControlElement element, const QStyleOption *option, QPainter *painter,
                        const QWidget *widget) const
{
    switch (element) {
    case CE_PushButtonBevel:
        shapes::button(*painter, *option, emphasisOf(*option, widget));
        if (static_cast<const QStyleOptionButton *>(option)->features & QStyleOptionButton::HasMenu)
            shapes::chevron(
                *painter,
                QPointF(option->rect.right() - space::inset, QRectF(option->rect).center().y()),
                Qt::DownArrow, quietInk(*option));
        return;
    case CE_PushButtonLabel: {
        const auto label = inked<QStyleOptionButton>(option, widget);
        return QProxyStyle::drawControl(element, &label, painter, widget);
    }
    case CE_TabBarTab:
        return drawTab(*static_cast<const QStyleOptionTab *>(option), *painter);
    case CE_Splitter: // Its handle is wider than it looks.
        return painter->fillRect(option->rect, colour(Tone::Line));
    case CE_HeaderSection:
    case CE_HeaderEmptyArea:
        painter->fillRect(option->rect, colour(Tone::Pane));
        return shapes::hairline(*painter, option->rect, Qt::BottomEdge);
    case CE_HeaderLabel:
        painter->setPen(quietInk(*option));
        return painter->drawText(option->rect.adjusted(5, 0, 0, 0), Qt::AlignVCenter,
                                 static_cast<const QStyleOptionHeader *>(option)->text);
    case CE_ItemViewItem: {
        QStyleOptionViewItem item = *static_cast<const QStyleOptionViewItem *>(option);
        item.palette.setColor(QPalette::HighlightedText, item.palette.color(QPalette::Text));
        return QProxyStyle::drawControl(element, &item, painter, widget);
    }
    case CE_MenuBarEmptyArea:
    case CE_MenuBarItem:
        painter->fillRect(option->rect, colour(Tone::Sidebar));
        shapes::hairline(*painter, option->rect, Qt::BottomEdge);
        if (element == CE_MenuBarEmptyArea)
            return;
        shapes::box(*painter, option->rect.adjusted(0, 2, 0, -3), shapes::rowTint(*option));
        painter->setPen(option->state & State_Selected ? colour(Tone::Text) : quietInk(*option));
        return painter->drawText(option->rect, Qt::AlignCenter | Qt::TextShowMnemonic,
                                 static_cast<const QStyleOptionMenuItem *>(option)->text);
    case CE_MenuItem:
        return drawMenuItem(*static_cast<const QStyleOptionMenuItem *>(option), *painter);
    case CE_MenuEmptyArea:
        return;
    case CE_ProgressBar:
        return drawProgress(*static_cast<const QStyleOptionProgressBar *>(option), *painter);
    default:
        QProxyStyle::drawControl(element, option, painter, widget);
    }
}

void Style::drawComplexControl(ComplexControl control, const QStyleOptionComplex *option,
                               QPainter *painter, const QWidget *widget) const
{
    const QPointF end(option->rect.right() - space::inset, QRectF(option->rect).center().y());
    switch (control) {
    case CC_ComboBox:
        shapes::field(*painter, *option);
        return shapes::chevron(*painter, end, Qt::DownArrow, quietInk(*option));
    case CC_SpinBox:
        shapes::field(*painter, *option);
        shapes::chevron(*painter, end - QPointF(-2, 4.5), Qt::UpArrow, quietInk(*option));
        return shapes::chevron(*painter, end + QPointF(2, 4.5), Qt::DownArrow, quietInk(*option));
    case CC_ScrollBar:
        if (const auto *bar = static_cast<const QStyleOptionSlider *>(option);
            bar->maximum > bar->minimum)
            shapes::box(
                *painter,
                subControlRect(control, option, SC_ScrollBarSlider, widget).adjusted(2, 2, -2, -2),
                faded(colour(Tone::Muted),
                      option->state & (State_MouseOver | State_Sunken) ? 0.8 : 0.4),
                Qt::transparent, 3);
        return;
    case CC_ToolButton: {
        auto label = inked<QStyleOptionToolButton>(option, widget);
        shapes::button(*painter, *option, emphasisOf(*option, widget));
        if (label.toolButtonStyle == Qt::ToolButtonTextBesideIcon)
            return drawIconAndText(label, *painter);
        return drawControl(CE_ToolButtonLabel, &label, painter, widget);
    }
    default:
        QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
}

} // namespace sq
