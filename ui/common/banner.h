#pragma once

#include "base/result.h"
#include "common/theme.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QPushButton;

namespace sq {

/// A message beside the work. Hidden while there is none.
class Banner : public QWidget
{
    Q_OBJECT

public:
    explicit Banner(QWidget *parent = nullptr);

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

private:
    void present(const QString &text, Tone tone);

    QLabel *m_label;
    QPushButton *m_button;
    QPushButton *m_showAll;
    QStringList m_problems;
    std::function<void()> m_action;
    Tone m_tone = Tone::Accent;
    QTimer m_timer;
};

} // namespace sq
