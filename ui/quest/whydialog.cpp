#include "quest/whydialog.h"

#include "base/text.h"
#include "common/banner.h"
#include "common/widgets.h"
#include "desk/words.h"

#include <QScrollArea>

namespace sq {
namespace {

constexpr int mostMessages = 20;

} // namespace

WhyDialog::WhyDialog(Backend &backend, const Quest &quest, QWidget *parent)
    : QDialog(parent), m_backend(backend), m_quest(quest.id), m_banner(new Banner(this)),
      m_signs(plainLabel(tr("Looking…"))), m_messages(widgetOf(new QVBoxLayout))
{
    setWindowTitle(tr("Why Is It Waiting?"));
    m_signs->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_messages->layout()->setSpacing(14);
    auto *content = new QVBoxLayout;
    content->setSpacing(14);
    content->addWidget(m_signs);
    content->addWidget(m_messages);
    content->addStretch();
    QScrollArea *scroller = scrollArea(widgetOf(content));
    content->setContentsMargins(0, 0, 10, 0);
    scroller->setWidgetResizable(true);
    QPushButton *close = button(tr("Close"), this, [this] { reject(); });
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(18, 16, 18, 14);
    layout->setSpacing(10);
    layout->addWidget(headingLabel(elide(quest.title, 80), 1.15));
    layout->addWidget(scroller, 1);
    layout->addLayout(row({nullptr, close}));
    close->setDefault(true);
    close->setFocus();
    resize(480, 420);
    // Over the quest log, and not over the terminal.
    move(parent->geometry().left() + 40, parent->geometry().bottom() - height() - 90);

    // The screen changes without the database knowing. A host is not polled, but tells of changes.
    if (hostOf(m_quest) != 0)
        connect(&backend, &Backend::changed, this, &WhyDialog::reload);
    m_again.setSingleShot(true);
    m_again.callOnTimeout(this, &WhyDialog::reload);
    reload();
}

void WhyDialog::reload()
{
    m_backend.load(
        this, [id = m_quest](const Desk &desk) { return desk.why(id); },
        [this](const Result<Explanation> &explanation) {
            showExplanation(explanation ? *explanation
                                        : Explanation{.signs = {explanation.error().message}});
            if (hostOf(m_quest) == 0)
                m_again.start(std::chrono::seconds(1));
        });
}

void WhyDialog::showExplanation(const Explanation &explanation)
{
    m_signs->setText(explanation.signs.join('\n'));
    const QStringList reasons = explanation.reasons().mid(explanation.signs.size());
    if (std::exchange(m_shown, reasons) == reasons)
        return;
    qDeleteAll(m_messages->findChildren<QWidget *>(Qt::FindDirectChildrenOnly));
    for (const WaitingMessage &waiting : explanation.messages.mid(0, mostMessages))
        m_messages->layout()->addWidget(rowFor(waiting));
    if (const int more = int(explanation.messages.size()) - mostMessages; more > 0)
        m_messages->layout()->addWidget(hintLabel(tr("And %1 more.").arg(more)));
}

QWidget *WhyDialog::rowFor(const WaitingMessage &waiting)
{
    const Message message = waiting.message;
    QList<QWidget *> actions;
    const auto offer = [&](const QString &text,
                           const std::function<Result<Message>(const Desk &)> &work) {
        actions << button(text, this, [this, work] { act(work); });
    };
    if (remedyFor(message) == Remedy::SendNow)
        offer(tr("Send It Now"),
              [message](const Desk &desk) { return desk.resend(message, true, 0); });
    if (remedyFor(message) == Remedy::SendAgain)
        offer(tr("Send Again"),
              [message](const Desk &desk) { return desk.resend(message, false, 0); });
    if (message.isText)
        offer(tr("Withdraw"), [message](const Desk &desk) { return desk.withdraw(message.id); });
    auto *layout = new QVBoxLayout;
    layout->setSpacing(4);
    layout->addWidget(headingLabel(waiting.label, 1));
    layout->addWidget(plainLabel(waiting.reason));
    layout->addLayout(row(actions << nullptr));
    return widgetOf(layout);
}

void WhyDialog::act(const std::function<Result<Message>(const Desk &)> &work)
{
    m_banner->hide();
    m_messages->setEnabled(false);
    m_backend.run(this, work, [this](const Result<Message> &done) {
        m_messages->setEnabled(true);
        m_banner->accept(done);
        reload();
    });
}

} // namespace sq
