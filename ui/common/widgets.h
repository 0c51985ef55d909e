#pragma once

#include "look/tokens.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

class QAbstractItemView;
class QAbstractScrollArea;
class QScrollArea;
class QStyleOptionViewItem;
class QToolButton;
class QTreeWidget;

/// Small pieces that all screens are built from.
namespace sq {

/// Wraps, and never takes its text for HTML.
QLabel *plainLabel(const QString &text = {});
QLabel *hintLabel(const QString &text = {});
QLabel *headingLabel(const QString &text = {}, qreal scale = 1.3);
/// The text as a tooltip that is not taken for HTML.
QString plainTip(const QString &text);

QPushButton *button(const QString &text, QObject *receiver, const std::function<void()> &action);
/// The same in the accent's colour.
QPushButton *mainButton(const QString &text, QObject *receiver,
                        const std::function<void()> &action);
/// Only an icon, with `name` as its tooltip.
QToolButton *iconButton(const QString &sign, const QString &name, QObject *receiver,
                        const std::function<void()> &action);
/// `sign` is an icon's name, and like `keys` can be empty.
QAction *makeAction(QObject *owner, const QString &name, const QString &text, const char *keys,
                    const QString &sign, const std::function<void()> &action);
QAction *separator(QObject *owner);
QToolButton *buttonFor(QAction *action, Qt::ToolButtonStyle style = Qt::ToolButtonTextOnly);
QLineEdit *searchField(const QString &placeholder);
/// Lets the arrow keys move through the list while the field has the focus.
void steerFrom(QLineEdit *field, QAbstractItemView *list);
/// A flat list with these columns, of which `wide` takes the spare room.
QTreeWidget *tableWidget(const QString &name, const QStringList &columns, int wide = 0);
/// Without a frame or a background of its own.
QScrollArea *scrollArea(QWidget *content);
/// Takes its frame and background away, so that it lies on the surface behind it.
void flatten(QAbstractScrollArea *area);
void selectData(QComboBox *box, const QVariant &data);

/// Without margins. A null widget is a stretch.
QHBoxLayout *row(const QList<QWidget *> &widgets);
QWidget *widgetOf(QLayout *layout);
/// Without margins or gaps.
QVBoxLayout *column(const QList<QWidget *> &widgets);
/// A surface of that tone, with hairlines along these edges. The layout keeps its margins.
QWidget *surface(Tone tone, QLayout *layout, Qt::Edges lines = {});

/// Opens a dialog over its parent, and deletes it when it closes.
template <typename Dialog>
Dialog *present(Dialog *dialog)
{
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
    return dialog;
}

/// Cancel, and the default button, which Ctrl+Enter presses too.
QHBoxLayout *dialogButtons(QDialog *dialog, const QString &text,
                           const std::function<void()> &action);
/// Asks, and calls `action` if the user presses the button named `yes`.
void confirm(QWidget *parent, const QString &question, const QString &details, const QString &yes,
             const std::function<void()> &action);
void askForText(QWidget *parent, const QString &title, const QString &label, const QString &text,
                const std::function<void(const QString &)> &action);
/// A dialog in which they can be read and copied.
void showList(QWidget *parent, const QString &title, const QStringList &items);

/// "just now", "2h ago"…
QString agoText(qint64 time, const QDateTime &now);
QString dateText(qint64 time);
QString dayText(qint64 time);

/// For a delegate: shows whether the row is selected, has the focus or is under the pointer.
void drawRowBackground(QPainter &painter, const QStyleOptionViewItem &option);

/// Draws at the right end of the line, and takes that part off it.
void drawAtEnd(QPainter &painter, QRect &line, const QString &text, Tone tone,
               int gap = space::gap);
void drawElided(QPainter &painter, const QRect &line, const QString &text, Tone tone,
                Qt::TextElideMode mode = Qt::ElideRight);
/// "+84 −3", in the same way as drawAtEnd().
void drawCounts(QPainter &painter, QRect &line, qint64 added, qint64 removed);

/// One line that is cut to fit, and whole in its tooltip.
class LineLabel : public QLabel
{
public:
    explicit LineLabel(Tone tone = Tone::Text);
    void showText(const QString &text, std::optional<Tone> tone = {});

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    Tone m_tone;
};

/// What a pane shows while it has nothing: why, and what to do next.
class EmptyPane : public QWidget
{
public:
    /// `sign` is an icon's name.
    explicit EmptyPane(const QString &sign = "flag");
    /// Without an action there is no button.
    void describe(const QString &heading, const QString &text, const QString &actionLabel = {},
                  const std::function<void()> &action = {});

private:
    QLabel *m_heading;
    QLabel *m_text;
    QPushButton *m_button;
    std::function<void()> m_action;
};

} // namespace sq
