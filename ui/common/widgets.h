#pragma once

#include <QBoxLayout>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

class QAbstractItemView;
class QScrollArea;
class QStyleOptionViewItem;
class QTreeWidget;

/// Small pieces that all screens are built from.
namespace sq {

/// Wraps, and never takes its text for HTML.
QLabel *plainLabel(const QString &text = {});
QLabel *hintLabel(const QString &text = {});
QLabel *headingLabel(const QString &text = {}, qreal scale = 1.3);
/// The text as a tooltip that is not taken for HTML.
QString plainTip(const QString &text);
QColor faded(QColor colour, qreal opacity);

QPushButton *button(const QString &text, QObject *receiver, const std::function<void()> &action);
QLineEdit *searchField(const QString &placeholder);
/// Lets the arrow keys move through the list while the field has the focus.
void steerFrom(QLineEdit *field, QAbstractItemView *list);
/// A flat list with these columns, of which `wide` takes the spare room.
QTreeWidget *tableWidget(const QString &name, const QStringList &columns, int wide = 0);
/// Without a frame or a background of its own.
QScrollArea *scrollArea(QWidget *content);
void selectData(QComboBox *box, const QVariant &data);

/// Without margins. A null widget is a stretch.
QHBoxLayout *row(const QList<QWidget *> &widgets);
QWidget *widgetOf(QLayout *layout);

/// Opens a dialog over its parent, and deletes it when it closes.
template <typename Dialog>
Dialog *present(Dialog *dialog)
{
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
    return dialog;
}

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

/// What a pane shows while it has nothing: why, and what to do next.
class EmptyPane : public QWidget
{
public:
    EmptyPane();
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
