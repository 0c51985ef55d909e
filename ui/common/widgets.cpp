#include "common/widgets.h"

#include "base/result.h"
#include "base/text.h"
#include "common/theme.h"

#include <QDateTime>
#include <QHeaderView>
#include <QInputDialog>
#include <QKeyEvent>
#include <QMessageBox>
#include <QPainter>
#include <QPlainTextEdit>
#include <QScrollArea>
#include <QStyledItemDelegate>
#include <QTreeWidget>

namespace sq {
namespace {

class Steering : public QObject
{
public:
    explicit Steering(QAbstractItemView *list) : QObject(list) {}

    bool eventFilter(QObject *, QEvent *event) override
    {
        static const QList<int> keys{Qt::Key_Up, Qt::Key_Down, Qt::Key_PageUp, Qt::Key_PageDown};
        const auto *press = dynamic_cast<QKeyEvent *>(event);
        return press && press->type() == QEvent::KeyPress && keys.contains(press->key())
               && (QCoreApplication::sendEvent(parent(), event), true);
    }
};

class RoomyRows : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        return {QStyledItemDelegate::sizeHint(option, index).width() + 16,
                option.fontMetrics.height() + 10};
    }
};

} // namespace

QLabel *plainLabel(const QString &text)
{
    auto *label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setText(text);
    return label;
}

QLabel *hintLabel(const QString &text)
{
    QLabel *label = plainLabel(text);
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

QLabel *headingLabel(const QString &text, qreal scale)
{
    QLabel *label = plainLabel(text);
    label->setFont(scaled(label->font(), scale, true));
    return label;
}

QString plainTip(const QString &text)
{
    return text.isEmpty() ? text
                          : "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

QColor faded(QColor colour, qreal opacity)
{
    colour.setAlphaF(float(opacity));
    return colour;
}

QPushButton *button(const QString &text, QObject *receiver, const std::function<void()> &action)
{
    auto *button = new QPushButton(text);
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, receiver, action);
    return button;
}

QLineEdit *searchField(const QString &placeholder)
{
    auto *field = new QLineEdit;
    field->setPlaceholderText(placeholder);
    field->setAccessibleName(placeholder);
    field->setClearButtonEnabled(true);
    field->addAction(icon("search", Tone::Muted), QLineEdit::LeadingPosition);
    return field;
}

void steerFrom(QLineEdit *field, QAbstractItemView *list)
{
    field->installEventFilter(new Steering(list));
}

QTreeWidget *tableWidget(const QString &name, const QStringList &columns, int wide)
{
    auto *table = new QTreeWidget;
    table->setAccessibleName(name);
    table->setHeaderLabels(columns);
    table->setItemDelegate(new RoomyRows(table));
    table->setRootIsDecorated(false);
    table->setUniformRowHeights(true);
    table->setAllColumnsShowFocus(true);
    table->header()->setStretchLastSection(false);
    table->header()->setMinimumSectionSize(72);
    table->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table->header()->setSectionResizeMode(wide, QHeaderView::Stretch);
    return table;
}

QScrollArea *scrollArea(QWidget *content)
{
    auto *area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setWidget(content);
    area->viewport()->setAutoFillBackground(false);
    content->setAutoFillBackground(false);
    return area;
}

void selectData(QComboBox *box, const QVariant &data)
{
    box->setCurrentIndex(std::max(box->findData(data), 0));
}

QHBoxLayout *row(const QList<QWidget *> &widgets)
{
    auto *layout = new QHBoxLayout;
    layout->setContentsMargins({});
    for (QWidget *widget : widgets) {
        if (widget)
            layout->addWidget(widget);
        else
            layout->addStretch(1);
    }
    return layout;
}

QWidget *widgetOf(QLayout *layout)
{
    auto *widget = new QWidget;
    layout->setContentsMargins({});
    widget->setLayout(layout);
    return widget;
}

void confirm(QWidget *parent, const QString &question, const QString &details, const QString &yes,
             const std::function<void()> &action)
{
    constexpr qsizetype longestShown = 1200;
    auto *box = new QMessageBox(QMessageBox::NoIcon, "Sidequest", {}, QMessageBox::Cancel, parent);
    box->setTextFormat(Qt::PlainText);
    box->setText(question + "\n\n" + elide(details, longestShown));
    if (details.size() > longestShown)
        box->setDetailedText(details);
    QObject::connect(box->addButton(yes, QMessageBox::AcceptRole), &QPushButton::clicked, parent,
                     action);
    box->setDefaultButton(QMessageBox::Cancel);
    present(box);
}

void askForText(QWidget *parent, const QString &title, const QString &label, const QString &text,
                const std::function<void(const QString &)> &action)
{
    auto *dialog = new QInputDialog(parent);
    dialog->setWindowTitle(title);
    dialog->setLabelText(label);
    dialog->setTextValue(text);
    QObject::connect(dialog, &QInputDialog::textValueSelected, parent, action);
    present(dialog);
}

void showList(QWidget *parent, const QString &title, const QStringList &items)
{
    auto *dialog = new QDialog(parent);
    dialog->setWindowTitle(title);
    auto *list = new QPlainTextEdit(items.join("\n\n"));
    list->setAccessibleName(title);
    list->setReadOnly(true);
    auto *layout = new QVBoxLayout(dialog);
    layout->addWidget(list);
    layout->addLayout(
        row({nullptr, button(Tr::tr("Close"), dialog, [dialog] { dialog->accept(); })}));
    dialog->resize(640, 360);
    present(dialog);
}

QString agoText(qint64 time, const QDateTime &now)
{
    const qint64 minutes = (now.toMSecsSinceEpoch() - time) / 60'000;
    if (minutes < 1)
        return Tr::tr("just now");
    if (minutes < 60)
        return Tr::tr("%1m ago").arg(minutes);
    return minutes / 60 < 48 ? Tr::tr("%1h ago").arg(minutes / 60)
                             : Tr::tr("%1d ago").arg(minutes / 60 / 24);
}

QString dateText(qint64 time)
{
    return QLocale().toString(QDateTime::fromMSecsSinceEpoch(time), QLocale::ShortFormat);
}

QString dayText(qint64 time)
{
    return QDateTime::fromMSecsSinceEpoch(time).date().toString(Qt::ISODate);
}

void drawRowBackground(QPainter &painter, const QStyleOptionViewItem &option)
{
    const bool selected = option.state.testFlag(QStyle::State_Selected);
    const bool focused = option.state.testFlag(QStyle::State_HasFocus);
    painter.fillRect(option.rect, option.palette.base());
    if (selected || focused || option.state & QStyle::State_MouseOver) {
        painter.setPen(focused ? QPen(faded(colour(Tone::Accent), 0.7)) : Qt::NoPen);
        painter.setBrush(selected ? faded(colour(Tone::Accent), 0.16)
                                  : faded(colour(Tone::Muted), 0.08));
        painter.drawRoundedRect(QRectF(option.rect).adjusted(4.5, 1.5, -4.5, -1.5), 6, 6);
    }
}

EmptyPane::EmptyPane()
    : m_heading(headingLabel({}, 1.15)), m_text(hintLabel()),
      m_button(button({}, this, [this] { std::invoke(std::function(m_action)); }))
{
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(32, 24, 32, 24);
    layout->setSpacing(10);
    layout->addStretch(2);
    for (QLabel *label : {m_heading, m_text}) {
        label->setAlignment(Qt::AlignCenter);
        layout->addWidget(label);
    }
    layout->addWidget(m_button, 0, Qt::AlignCenter);
    layout->addStretch(3);
    m_button->hide();
    setFocusProxy(m_button);
}

void EmptyPane::describe(const QString &heading, const QString &text, const QString &actionLabel,
                         const std::function<void()> &action)
{
    m_heading->setText(heading);
    m_text->setText(text);
    m_button->setText(actionLabel);
    m_button->setVisible(bool(action));
    m_action = action;
}

} // namespace sq
