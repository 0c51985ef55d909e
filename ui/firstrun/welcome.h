#pragma once

#include "common/backend.h"

#include <QWidget>

class QGridLayout;
class QLabel;

namespace sq {

class Banner;
class IndexQuestion;
class SessionPicker;

/// The empty window: what was found on this machine, what is missing, and the ways to begin.
class Welcome : public QWidget
{
    Q_OBJECT

public:
    explicit Welcome(Backend &backend);

signals:
    /// The name of one of the window's actions.
    void actionRequested(const QString &name);
    void importRequested(const sq::ImportChoice &choice);

protected:
    void showEvent(QShowEvent *event) override;
    void changeEvent(QEvent *event) override;

private:
    QLayout *buildHeader();
    QLayout *buildButtons();
    void arrangeFor(int sessions);

    Backend &m_backend;
    QWidget *m_content;
    QLabel *m_courier;
    QLabel *m_status;
    Banner *m_banner;
    SessionPicker *m_picker;
    IndexQuestion *m_question;
    QGridLayout *m_findings;
    QGridLayout *m_broken; ///< Beside a list of sessions there is room for only these findings.
    bool m_looked = false;
    bool m_wentOn = false; ///< One of the ways to begin was chosen.
};

} // namespace sq
