#include "quest/cycledialog.h"

#include "common/banner.h"
#include "common/widgets.h"
#include "courier/consent.h"
#include "desk/words.h"
#include "quest/agentfields.h"

#include <QFormLayout>
#include <QPlainTextEdit>
#include <QShortcut>

namespace sq {

CycleDialog::CycleDialog(Backend &backend, const Quest &quest, QWidget *parent)
    : QDialog(parent), m_backend(backend), m_quest(quest), m_banner(new Banner(this)),
      m_message(new QPlainTextEdit), m_go(button(tr("Cycle Session"), this, [this] {
          withConsent(m_backend, m_quest.id, this, [this](bool offline) { cycle(offline); });
      }))
{
    setWindowTitle(tr("Cycle Session"));
    m_message->setPlaceholderText(tr("What should it do first? (optional)"));
    m_message->setAccessibleName(m_message->placeholderText());
    m_message->setTabChangesFocus(true);
    auto *form = new QFormLayout;
    m_agentFields = new AgentFields(backend, *form, quest, false);
    auto *layout = new QVBoxLayout(this);
    layout->setSpacing(space::inset);
    layout->addWidget(hintLabel(tr(
        "A fresh session takes over in the same terminal, from a handoff of this one. The branch and its changes stay as they are.")));
    layout->addWidget(m_message);
    layout->addLayout(form);
    layout->addLayout(row({nullptr, button(tr("Cancel"), this, [this] { reject(); }), m_go}));
    m_go->setDefault(true);
    new QShortcut(QKeySequence("Ctrl+Return"), this, m_go, &QPushButton::click);
    m_message->setFocus();
    resize(480, 340);
}

void CycleDialog::cycle(bool offline)
{
    Quest next = m_quest;
    m_agentFields->writeTo(next);
    const Cycle request{.id = next.id,
                        .message = m_message->toPlainText(),
                        .agent = next.agent,
                        .account = next.account.isEmpty() ? "default" : next.account,
                        .model = next.model.isEmpty() ? "auto" : next.model,
                        .offline = offline};
    m_go->setEnabled(false);
    m_banner->showNews(tr("Handing off…"), true);
    m_backend.run(
        this, [request](const Desk &desk) { return desk.cycle(request, 0); },
        [this](const Result<Handoff> &handoff) {
            m_go->setEnabled(true);
            if (m_banner->accept(handoff)) {
                emit cycled(describeCycle(*handoff));
                accept();
            } else if (handoff.error().kind == Error::Kind::Writer) {
                m_banner->offer(tr("Cycle without a model"), [this] { cycle(true); });
            }
        });
}

} // namespace sq
