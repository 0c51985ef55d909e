#pragma once

#include "base/result.h"
#include "common/theme.h"

#include <QPointer>
#include <QTimer>
#include <QWidget>

class QBoxLayout;
class QLabel;
class QPushButton;

namespace sq {

/// A message that floats over the work, and moves nothing. Hidden while there is none.
class Banner : public QWidget
{
    Q_OBJECT

public:
    /// In the middle of `host`, clear of a row of buttons at its foot.
    explicit Banner(QWidget *host);

    /// At the top of the host instead.
    void floatAtTop();
    /// At the foot of this part of the host instead, while that can be seen.
    void floatOver(QWidget *anchor);

    void showError(const QString &text);
    /// An error that lists the first few under `lead`, with a button for all of them.
    void showProblems(const QString &lead, const QStringList &problems);
    /// Goes by itself, unless it `stays`.
    void showNews(const QString &text, bool stays = false);
    /// Adds a button to the message that is shown.
    void offer(const QString &label, const std::function<void()> &action);
    QString text() const;

    /// Shows the error, if the result is one other than a cancellation. Returns whether it is none.
    template <typename T>
    bool accept(const Result<T> &result)
    {
        if (!result && result.error().kind != Error::Kind::Cancelled)
            showError(result.error().message);
        return result.has_value();
    }

protected:
    void paintEvent(QPaintEvent *event) override;
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void present(const QString &text, Tone tone);
    void addButton(const QString &label, const std::function<void()> &action);
    void place();

    QLabel *m_label;
    QBoxLayout *m_buttons;
    QList<QPushButton *> m_offers;
    QPointer<QWidget> m_anchor;
    bool m_isAtTop = false;
    Tone m_tone = Tone::Accent;
    QTimer m_timer;
};

} // namespace sq
