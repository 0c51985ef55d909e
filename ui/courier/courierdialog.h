#pragma once

#include "common/backend.h"

#include <QDialog>

class QLabel;
class QProgressBar;
class QStackedWidget;

namespace sq {

class Banner;
class SourceView;
class TargetPage;

/// Takes a handoff from the choice of its target to its delivery. Closed while it works, it goes
/// on, and comes back only if it needs the user. It is for presentKept(), which deletes it.
class CourierDialog : public QDialog
{
    Q_OBJECT

public:
    /// With `until`, the handoff leaves out what came after that line.
    CourierDialog(Backend &backend, qint64 source, QWidget *parent, SessionLine until = {});
    void reject() override;

signals:
    void sent(const sq::Handoff &handoff, const QString &news);

private:
    enum class Step { Choosing, Working, Reviewing, Finished };
    struct Outcome
    {
        HandoffDraft draft;
        std::optional<Handoff> handoff; ///< None while it awaits review.
        QString target;                 ///< Its title.
    };

    void showStep(Step step);
    void showWriter();
    void onSend();
    void start(bool offline, const std::optional<HandoffDraft> &reviewed = {});
    Progress progress();
    void showFailure(const Error &error, Step back);
    void showOutcome(const Outcome &outcome);

    Backend &m_backend;
    Step m_step = Step::Choosing;
    Cancel m_job;
    HandoffDraft m_draft;
    QLabel *m_headline;
    QLabel *m_detail;
    Banner *m_banner;
    QStackedWidget *m_pages;
    TargetPage *m_target;
    QProgressBar *m_bar;
    SourceView *m_text;
    QLabel *m_writer;
    QPushButton *m_leave;
    QPushButton *m_background;
    QPushButton *m_offline;
    QPushButton *m_send;
    qint64 m_source;
    QString m_sourceTitle;
    SessionLine m_until;
};

} // namespace sq
