#include "look/style.h"

#include "common/theme.h"

#include <QAbstractItemView>
#include <QFormLayout>
#include <QStyleOption>
#include <QTabWidget>

namespace sq {
namespace {

constexpr int arrowWidth = 24;

/// One height for all that stands in a row.
int controlHeight(const QFontMetrics &metrics)
{
    return metrics.height() + 14;
}

bool isFormLabel(QWidget *widget)
{
    if (!widget->inherits("QLabel") || !widget->parentWidget())
        return false;
    return std::ranges::any_of(widget->parentWidget()->findChildren<QFormLayout *>(),
                               [widget](const QFormLayout *form) {
                                   int row = -1;
                                   QFormLayout::ItemRole role = QFormLayout::FieldRole;
                                   form->getWidgetPosition(widget, &row, &role);
                                   return row >= 0 && role == QFormLayout::LabelRole;
                               });
}

} // namespace

void Style::polish(QWidget *widget)
{
    QProxyStyle::polish(widget);
    if (auto *tabs = qobject_cast<QTabWidget *>(widget))
        tabs->setDocumentMode(true);
    if (auto *view = qobject_cast<QAbstractItemView *>(widget))
        view->viewport()->setAttribute(Qt::WA_Hover);
    // A form gives a label less than its field's height, and so would set it too high.
    if (isFormLabel(widget))
        widget->setMinimumHeight(controlHeight(widget->fontMetrics()));
}

int Style::pixelMetric(PixelMetric metric, const QStyleOption *option, const QWidget *widget) const
{
    switch (metric) {
    case PM_LayoutLeftMargin:
    case PM_LayoutTopMargin:
    case PM_LayoutRightMargin:
    case PM_LayoutBottomMargin:
    case PM_IndicatorWidth:
    case PM_IndicatorHeight:
    case PM_ExclusiveIndicatorWidth:
    case PM_ExclusiveIndicatorHeight:
        return space::margin;
    case PM_LayoutHorizontalSpacing:
    case PM_LayoutVerticalSpacing:
    case PM_CheckBoxLabelSpacing:
    case PM_RadioButtonLabelSpacing:
        return space::gap;
    case PM_MenuHMargin:
    case PM_MenuVMargin:
    case PM_MenuBarHMargin:
    case PM_ToolTipLabelFrameWidth:
        return space::tight;
    case PM_DefaultFrameWidth: // So that a rounded frame clears the square viewport.
        return widget && widget->inherits("QAbstractScrollArea") ? 3 : 1;
    case PM_MenuPanelWidth:
    case PM_SplitterWidth:
        return 1;
    case PM_TabBarTabHSpace:
        return 20;
    case PM_ScrollBarExtent:
        return 10;
    case PM_ScrollBarSliderMin:
        return 32;
    case PM_ButtonShiftHorizontal:
    case PM_ButtonShiftVertical:
    case PM_ButtonDefaultIndicator:
    case PM_TabBarTabShiftVertical:
    case PM_TabBarTabOverlap:
        return 0;
    default:
        return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int Style::styleHint(StyleHint hint, const QStyleOption *option, const QWidget *widget,
                     QStyleHintReturn *returned) const
{
    switch (hint) {
    case SH_ComboBox_Popup:
    case SH_DialogButtonBox_ButtonsHaveIcons:
    case SH_EtchDisabledText:
    case SH_ItemView_ActivateItemOnSingleClick:
    case SH_UnderlineShortcut:
        return 0;
    case SH_FormLayoutLabelAlignment:
        return Qt::AlignLeft | Qt::AlignVCenter;
    default:
        return QProxyStyle::styleHint(hint, option, widget, returned);
    }
}

QSize Style::sizeFromContents(ContentsType type, const QStyleOption *option, const QSize &contents,
                              const QWidget *widget) const
{
    const QSize usual = QProxyStyle::sizeFromContents(type, option, contents, widget);
    switch (type) {
    case CT_PushButton:
        return {std::max(contents.width() + (2 * space::inset), 64),
                controlHeight(option->fontMetrics)};
    case CT_ToolButton: {
        const auto *tool = qstyleoption_cast<const QStyleOptionToolButton *>(option);
        const bool isIcon = !tool || tool->toolButtonStyle == Qt::ToolButtonIconOnly;
        return {contents.width() + (isIcon ? space::inset : space::margin),
                controlHeight(option->fontMetrics)};
    }
    case CT_LineEdit:
    case CT_SpinBox:
        return {usual.width() + space::inset, controlHeight(option->fontMetrics)};
    case CT_ComboBox:
        return {contents.width() + space::inset + arrowWidth, controlHeight(option->fontMetrics)};
    case CT_TabBarTab:
        return {contents.width(), controlHeight(option->fontMetrics) + space::tight};
    case CT_MenuBarItem:
        return {contents.width() + space::margin, contents.height() + space::inset};
    case CT_MenuItem: {
        const auto *item = qstyleoption_cast<const QStyleOptionMenuItem *>(option);
        const bool isLine = item && item->menuItemType == QStyleOptionMenuItem::Separator;
        return {usual.width() + space::margin,
                isLine ? space::gap + 1 : option->fontMetrics.height() + space::inset};
    }
    case CT_ItemViewItem:
    case CT_HeaderSection:
        return {usual.width(), std::max(usual.height(), option->fontMetrics.height() + 10)};
    default:
        return usual;
    }
}

QRect Style::subElementRect(SubElement element, const QStyleOption *option,
                            const QWidget *widget) const
{
    const auto *frame = qstyleoption_cast<const QStyleOptionFrame *>(option);
    if (element == SE_LineEditContents && frame && frame->lineWidth > 0)
        return option->rect.adjusted(6, 1, -space::tight, -1);
    if (element == SE_ItemViewItemText || element == SE_ItemViewItemDecoration
        || element == SE_ItemViewItemCheckIndicator) {
        if (const auto *item = qstyleoption_cast<const QStyleOptionViewItem *>(option)) {
            QStyleOptionViewItem inset = *item;
            inset.rect.setLeft(inset.rect.left() + space::tight);
            return QProxyStyle::subElementRect(element, &inset, widget);
        }
    }
    return QProxyStyle::subElementRect(element, option, widget);
}

QRect Style::subControlRect(ComplexControl control, const QStyleOptionComplex *option,
                            SubControl part, const QWidget *widget) const
{
    const QRect whole = option->rect;
    if ((control == CC_ComboBox && part == SC_ComboBoxEditField)
        || (control == CC_SpinBox && part == SC_SpinBoxEditField))
        return whole.adjusted(6, 2, -arrowWidth, -2);
    const auto *bar = qstyleoption_cast<const QStyleOptionSlider *>(option);
    if (control != CC_ScrollBar || !bar)
        return QProxyStyle::subControlRect(control, option, part, widget);

    // Without arrows, the slider has the whole length.
    const bool isLevel = bar->orientation == Qt::Horizontal;
    const int length = isLevel ? whole.width() : whole.height();
    const qint64 range = qint64(bar->maximum) - bar->minimum;
    const int slider = std::min(
        length,
        std::max(pixelMetric(PM_ScrollBarSliderMin, option, widget),
                 int(qint64(length) * bar->pageStep / std::max<qint64>(range + bar->pageStep, 1))));
    const int start = sliderPositionFromValue(bar->minimum, bar->maximum, bar->sliderPosition,
                                              length - slider, bar->upsideDown);
    const auto stretch = [&](int from, int size) {
        return isLevel ? QRect(from, 0, size, whole.height()) : QRect(0, from, whole.width(), size);
    };
    switch (part) {
    case SC_ScrollBarGroove:
        return stretch(0, length);
    case SC_ScrollBarSlider:
        return stretch(start, slider);
    case SC_ScrollBarSubPage:
        return stretch(0, start);
    case SC_ScrollBarAddPage:
        return stretch(start + slider, length - start - slider);
    default:
        return {};
    }
}

QIcon Style::standardIcon(StandardPixmap which, const QStyleOption *option,
                          const QWidget *widget) const
{
    if (which == SP_LineEditClearButton)
        return icon("close", Tone::Muted);
    // The menu bar asks for it at start-up, and Qt's own would load every image plugin.
    if (which == SP_ToolBarHorizontalExtensionButton)
        return icon("more", Tone::Muted);
    return QProxyStyle::standardIcon(which, option, widget);
}

} // namespace sq
