#include "common/widgets.h"

#include "base/result.h"
#include "base/text.h"
#include "common/keptdialog.h"
#include "common/theme.h"
#include "look/shapes.h"
#include "look/style.h"

#include <QDateTime>
#include <QHeaderView>
#include <QInputDialog>
#include <QKeyEvent>
#include <QMessageBox>
#include <QPainter>
#include <QPlainTextEdit>
#include <QScrollArea>
#include <QShortcut>
#include <QStyledItemDelegate>
#include <QToolButton>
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

class Surface : public QWidget
{
public:
    Surface(Tone tone, Qt::Edges lines) : m_tone(tone), m_lines(lines)
    {
        setAttribute(Qt::WA_OpaquePaintEvent);
    }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        painter.fillRect(rect(), colour(m_tone));
        for (const Qt::Edge edge : {Qt::TopEdge, Qt::LeftEdge, Qt::RightEdge, Qt::BottomEdge}) {
            if (m_lines.testFlag(edge))
                shapes::hairline(painter, rect(), edge);
        }
    }

private:
    Tone m_tone;
    Qt::Edges m_lines;
};

/// An icon on a disc.
class Emblem : public QWidget
{
public:
    explicit Emblem(const QString &sign) : m_icon(icon(sign, Tone::Accent))
    {
        setFixedSize(48, 48);
    }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        shapes::box(painter, rect(), faded(colour(Tone::Accent), 0.12), Qt::transparent, 24);
        m_icon.paint(&painter, rect().adjusted(12, 12, -12, -12));
    }

private:
    QIcon m_icon;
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

QPushButton *button(const QString &text, QObject *receiver, const std::function<void()> &action)
{
    auto *button = new QPushButton(text);
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, receiver, action);
    return button;
}

QPushButton *mainButton(const QString &text, QObject *receiver, const std::function<void()> &action)
{
    QPushButton *made = button(text, receiver, action);
    made->setProperty(Style::primary, true);
    return made;
}

QToolButton *iconButton(const QString &sign, const QString &name, QObject *receiver,
                        const std::function<void()> &action)
{
    auto *made = new QToolButton;
    made->setIcon(icon(sign, Tone::Muted));
    made->setAutoRaise(true);
    made->setToolTip(name);
    made->setAccessibleName(name);
    if (action)
        QObject::connect(made, &QToolButton::clicked, receiver, action);
    return made;
}

QAction *makeAction(QObject *owner, const QString &name, const QString &text, const char *keys,
                    const QString &sign, const std::function<void()> &action)
{
    auto *made = new QAction(sign.isEmpty() ? QIcon() : icon(sign, Tone::Muted), text, owner);
    made->setObjectName(name);
    made->setShortcut(QKeySequence(keys));
    QObject::connect(made, &QAction::triggered, owner, action);
    return made;
}

QAction *separator(QObject *owner)
{
    auto *made = new QAction(owner);
    made->setSeparator(true);
    return made;
}

QToolButton *buttonFor(QAction *action, Qt::ToolButtonStyle style)
{
    auto *made = new QToolButton;
    made->setDefaultAction(action);
    made->setToolButtonStyle(style);
    return made;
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
    area->setWidget(content);
    flatten(area);
    content->setAutoFillBackground(false);
    return area;
}

void flatten(QAbstractScrollArea *area)
{
    area->setFrameShape(QFrame::NoFrame);
    area->viewport()->setAutoFillBackground(false);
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

QVBoxLayout *column(const QList<QWidget *> &widgets)
{
    auto *layout = new QVBoxLayout;
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QWidget *widget : widgets)
        layout->addWidget(widget);
    return layout;
}

QWidget *surface(Tone tone, QLayout *layout, Qt::Edges lines)
{
    auto *made = new Surface(tone, lines);
    made->setLayout(layout);
    return made;
}

QHBoxLayout *dialogButtons(QDialog *dialog, const QString &text,
                           const std::function<void()> &action)
{
    QPushButton *main = button(text, dialog, action);
    main->setParent(dialog); // Or it would be the default of no dialog.
    main->setDefault(true);
    new QShortcut(QKeySequence("Ctrl+Return"), dialog, main, &QPushButton::click);
    return row({nullptr, button(Tr::tr("Cancel"), dialog, [dialog] { dialog->reject(); }), main});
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
    // Kept by what it starts from, so that one thing's name is never offered for another.
    presentKept(parent, title + '\n' + text, [=] {
        auto *dialog = new QInputDialog(parent);
        dialog->setWindowTitle(title);
        dialog->setLabelText(label);
        dialog->setTextValue(text);
        QObject::connect(dialog, &QInputDialog::textValueSelected, parent, action);
        return dialog;
    });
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
    const bool focused = option.state.testFlag(QStyle::State_HasFocus);
    shapes::box(painter, option.rect.adjusted(6, 1, -6, -1), shapes::rowTint(option),
                faded(colour(Tone::Accent), focused ? 0.6 : 0));
}

void drawAtEnd(QPainter &painter, QRect &line, const QString &text, Tone tone, int gap)
{
    if (text.isEmpty())
        return;
    painter.setPen(colour(tone));
    painter.drawText(line, Qt::AlignRight | Qt::AlignVCenter, text);
    line.setRight(line.right() - painter.fontMetrics().horizontalAdvance(text) - gap);
}

void drawElided(QPainter &painter, const QRect &line, const QString &text, Tone tone,
                Qt::TextElideMode mode)
{
    painter.setPen(colour(tone));
    painter.drawText(line, Qt::AlignLeft | Qt::AlignVCenter | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(text, mode, line.width()));
}

void drawCounts(QPainter &painter, QRect &line, qint64 added, qint64 removed)
{
    if (removed > 0)
        drawAtEnd(painter, line, "−" + QString::number(removed), Tone::Danger, 6);
    if (added > 0)
        drawAtEnd(painter, line, '+' + QString::number(added), Tone::Success);
}

LineLabel::LineLabel(Tone tone) : m_tone(tone)
{
    setTextFormat(Qt::PlainText);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void LineLabel::showText(const QString &text, std::optional<Tone> tone)
{
    m_tone = tone.value_or(m_tone);
    setText(oneLine(text, 1000));
    setToolTip(plainTip(text));
    update();
}

void LineLabel::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    drawElided(painter, contentsRect(), text(), m_tone);
}

EmptyPane::EmptyPane(const QString &sign)
    : m_heading(headingLabel({}, 1.15)), m_text(hintLabel()),
      m_button(button({}, this, [this] { std::invoke(std::function(m_action)); }))
{
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(32, 24, 32, 24);
    layout->setSpacing(10);
    layout->addStretch(2);
    layout->addWidget(new Emblem(sign), 0, Qt::AlignCenter);
    for (QLabel *label : {m_heading, m_text}) {
        label->setAlignment(Qt::AlignCenter);
        layout->addWidget(label);
    }
    layout->addWidget(m_button, 0, Qt::AlignCenter);
    layout->addStretch(3);
    m_button->hide();
    setFocusPolicy(Qt::ClickFocus);
}

void EmptyPane::describe(const QString &heading, const QString &text, const QString &actionLabel,
                         const std::function<void()> &action)
{
    m_heading->setText(heading);
    m_text->setText(text);
    m_button->setText(actionLabel);
    m_button->setVisible(bool(action));
    setFocusProxy(action ? m_button : nullptr);
    m_action = action;
}

} // namespace sq
