#include "courier/courierdialog.h"

#include "base/text.h"
#include "common/banner.h"
#include "common/widgets.h"
#include "courier/consent.h"
#include "courier/targetpage.h"
#include "desk/words.h"
#include "document/sourceview.h"

#include <QProgressBar>
#include <QShortcut>
#include <QStackedWidget>

namespace sq {
namespace {

constexpr int confirmationMilliseconds = 20'000;
constexpr int stageCount = 4;

QString remarksOn(const HandoffDraft &draft)
{
    return (draft.composition.summary.warnings.join(' ') + ' ' + describeRemovals(draft)).trimmed();
}

} // namespace

CourierDialog::CourierDialog(Backend &backend, qint64 source, QWidget *parent, SessionLine until)
    : QDialog(parent), m_backend(backend), m_headline(headingLabel()), m_detail(hintLabel()),
      m_banner(new Banner(this)), m_pages(new QStackedWidget),
      m_target(new TargetPage(backend, source)), m_bar(new QProgressBar),
      m_text(new SourceView(backend, "markdown")), m_writer(hintLabel()),
      m_leave(button({}, this,
                     [this] {
                         m_step == Step::Working     ? m_job.request()
                         : m_step == Step::Reviewing ? showStep(Step::Choosing)
                                                     : reject();
                     })),
      m_background(button(tr("Go On in Background"), this, [this] { hide(); })),
      m_offline(button(tr("Send without a model"), this, [this] { start(true); })),
      m_send(button({}, this, [this] { onSend(); })), m_source(source),
      m_sourceTitle(backend.overview().quest(source).title), m_until(std::move(until))
{
    setWindowTitle(tr("The Courier"));
    auto *courier = new QLabel;
    courier->setPixmap(icon("courier").pixmap(QSize(64, 64), devicePixelRatio()));
    auto *words = new QVBoxLayout;
    words->setSpacing(3);
    words->addStretch();
    words->addWidget(m_headline);
    words->addWidget(m_detail);
    words->addStretch();
    QHBoxLayout *header = row({courier});
    header->setSpacing(14);
    header->addLayout(words, 1);

    m_bar->setRange(0, stageCount + 1);
    m_bar->setTextVisible(false);
    m_bar->setFixedHeight(8);
    m_text->mark(fromUtf8(redactionMark));
    m_text->setAccessibleName(tr("The handoff's text"));
    auto *work = new QVBoxLayout;
    work->addWidget(m_bar);
    work->addWidget(m_text);
    m_pages->addWidget(m_target);
    m_pages->addWidget(widgetOf(work));
    QHBoxLayout *footer = row({m_writer, m_leave, m_background, m_offline, m_send});
    footer->setStretch(0, 1);
    auto *layout = new QVBoxLayout(this);
    layout->setSpacing(12);
    layout->addLayout(header);
    layout->addWidget(m_pages, 1);
    layout->addLayout(footer);
    m_send->setDefault(true);
    new QShortcut(QKeySequence("Ctrl+Return"), this, m_send, &QPushButton::click);
    resize(640, 580);

    connect(m_target, &TargetPage::changed, this, [this] {
        m_send->setEnabled(m_step == Step::Reviewing
                           || (m_step == Step::Choosing && m_target->hasTarget()));
    });
    connect(m_target, &TargetPage::sendRequested, m_send, &QPushButton::click);
    showStep(Step::Choosing);
    showWriter();
}

void CourierDialog::showWriter()
{
    const auto load = [host = hostOf(m_source)](const Desk &desk) {
        return desk.on(host).seatsInUse();
    };
    m_backend.run(this, load, [this](const Result<QList<Seat>> &seats) {
        if (m_step == Step::Choosing && m_banner->accept(seats))
            m_writer->setText(tr("Writer: %1").arg(seats->value(0).label));
    });
}

void CourierDialog::showStep(Step step)
{
    m_step = step;
    const bool sends = step == Step::Choosing || step == Step::Reviewing;
    m_banner->hide();
    m_pages->setCurrentIndex(step == Step::Choosing ? 0 : 1);
    m_bar->setVisible(step != Step::Reviewing);
    m_text->setReadOnly(step != Step::Reviewing);
    m_leave->setText(step == Step::Finished    ? tr("Close")
                     : step == Step::Reviewing ? tr("Back")
                                               : tr("Cancel"));
    m_background->setVisible(step == Step::Working);
    m_offline->hide();
    m_send->setText(tr("Send Handoff"));
    m_send->setVisible(sends);
    m_send->setEnabled(sends && m_target->hasTarget());
    if (step == Step::Choosing) {
        m_headline->setText(tr("Where shall I take this quest's story?"));
        const QString title = elide(m_sourceTitle, 90);
        m_detail->setText(m_until.where.isEmpty()
                              ? tr("From “%1”").arg(title)
                              : tr("From “%1”, up to %2. What came later is left out.")
                                    .arg(title, m_until.where));
        m_target->setFocus();
    }
}

void CourierDialog::reject()
{
    m_step == Step::Working ? hide() : done(m_step == Step::Finished ? Accepted : Rejected);
}

void CourierDialog::onSend()
{
    if (m_step == Step::Reviewing)
        start(false, m_draft);
    else
        withConsent(m_backend, m_source, this, [this](bool offline) { start(offline); });
}

Progress CourierDialog::progress()
{
    const auto post = [&backend = m_backend, self = QPointer<QObject>(this)](
                          const std::function<void()> &call) { backend.post(self, call); };
    const auto onStage = [this, post](Stage stage) {
        post([this, stage] {
            m_headline->setText(stageLabel(stage));
            m_bar->setValue(int(stage) + 1);
            // From here the document is saved, and there is nothing left to cancel.
            m_leave->setVisible(stage < Stage::Writing);
        });
    };
    const auto onText = [this, post](const QString &text) {
        post([this, text] {
            m_text->setPlainText(text);
            m_text->moveCursor(QTextCursor::End);
        });
    };
    return {onStage,
            [this, post](const QString &writer) {
                post([this, writer] { m_writer->setText(tr("Writer: %1").arg(writer)); });
            },
            onText};
}

void CourierDialog::start(bool offline, const std::optional<HandoffDraft> &reviewed)
{
    if (m_step == Step::Working)
        return;
    HandoffRequest request = m_target->request();
    request.offline = offline;
    request.until = m_until;

    showStep(Step::Working);
    if (!reviewed)
        m_text->clear();
    const auto work = [request, reviewed, edited = m_text->toPlainText(),
                       pauses = !reviewed && m_target->wantsReview(),
                       progress = progress()](const Desk &desk) -> Result<Outcome> {
        Outcome outcome;
        outcome.draft = reviewed ? *reviewed : TRY(desk.draftHandoff(request, progress));
        if (reviewed)
            TRY(desk.reviseDraft(outcome.draft, edited));
        if (!pauses) {
            progress.onText(outcome.draft.markdown);
            outcome.handoff =
                TRY(desk.sendHandoff(request, outcome.draft, confirmationMilliseconds, progress));
            outcome.target =
                outcome.handoff->crossing
                    ? outcome.handoff->crossing->title
                    : desk.recordsOf(outcome.handoff->target).value_or(QuestView()).quest.title;
        }
        return outcome;
    };
    m_job = m_backend.run(
        this, work,
        [this, back = reviewed ? Step::Reviewing : Step::Choosing](const Result<Outcome> &outcome) {
            m_leave->show();
            outcome ? showOutcome(*outcome) : showFailure(outcome.error(), back);
        });
}

void CourierDialog::showFailure(const Error &error, Step back)
{
    showStep(back);
    if (error.kind == Error::Kind::Cancelled)
        return;
    m_banner->showError(error.message);
    if (error.kind == Error::Kind::Writer) {
        m_send->setText(tr("Retry"));
        m_offline->show();
    }
    show();
}

void CourierDialog::showOutcome(const Outcome &outcome)
{
    m_draft = outcome.draft;
    m_text->setPlainText(m_draft.markdown);
    const QString remarks = remarksOn(m_draft);
    if (!outcome.handoff) {
        showStep(Step::Reviewing);
        m_headline->setText(tr("Read it over before I go"));
        m_detail->setText((tr("Nothing is saved until you send it.") + ' ' + remarks).trimmed());
        m_text->setFocus();
        show();
        return;
    }
    const Handoff &handoff = *outcome.handoff;
    showStep(Step::Finished);
    m_bar->setValue(stageCount + (isDelivered(handoff.delivery) ? 1 : 0));
    const QString headline =
        isDelivered(handoff.delivery)        ? tr("The handoff scroll has been delivered!")
        : handoff.hold == Hold::Away         ? tr("The scroll is waiting for the road to open")
        : handoff.delivery == Delivery::Held ? tr("The scroll is waiting at the door")
                                             : tr("The scroll is on its way");
    m_headline->setText(headline);
    m_detail->setText((tr("To “%1”.").arg(elide(outcome.target, 80)) + ' '
                       + describeDelivery(handoff) + ' ' + remarks)
                          .trimmed());
    emit sent(handoff,
              isDelivered(handoff.delivery) ? headline + ' ' + m_detail->text() : m_detail->text());
    if ((isDelivered(handoff.delivery) && handoff.crossing.value_or(Crossing()).problem.isEmpty())
        || isHidden())
        QTimer::singleShot(isHidden() ? 0 : 1800, this, &CourierDialog::reject);
}

} // namespace sq
