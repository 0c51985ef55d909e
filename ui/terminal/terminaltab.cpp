#include "terminal/terminaltab.h"

#include "common/theme.h"
#include "common/widgets.h"
#include "conversation/conversationview.h"
#include "terminal/consoleview.h"

#include <QPlainTextEdit>
#include <QStackedLayout>
#include <QToolButton>

namespace sq {

TerminalTab::TerminalTab(Backend &backend)
    : QuestTab(backend), m_pages(new QStackedLayout), m_stopped(new EmptyPane("shell")),
      m_console(new ConsoleView(backend)), m_output(new QPlainTextEdit)
{
    m_output->setReadOnly(true);
    m_output->setFont(fixedFont());
    m_output->setAccessibleName(tr("What the set-up command printed"));
    m_output->document()->setDocumentMargin(space::margin);
    flatten(m_output);
    for (QWidget *page : QWidgetList{m_stopped, m_console, m_output})
        m_pages->addWidget(page);
    QVBoxLayout *layout = column({setUpBar()});
    layout->addLayout(m_pages, 1);
    setLayout(layout);
    connect(m_console, &ConsoleView::ended, this, &TerminalTab::onEnded);
}

TerminalView *TerminalTab::view() const
{
    return m_console->view();
}

QWidget *TerminalTab::setUpBar()
{
    const auto request = [this](const char *name) {
        return [this, name] { emit actionRequested(name); };
    };
    m_progress = new LineLabel;
    m_retry = mainButton(tr("Retry"), this, request("start"));
    m_stop = button(tr("Stop"), this, request("stop"));
    QHBoxLayout *layout =
        row({m_progress,
             iconButton("settings", tr("Project Settings…"), this, request("project-settings")),
             m_stop, button(tr("Start Anyway"), this, request("start-anyway")), m_retry});
    layout->setStretch(0, 1);
    layout->setSpacing(space::gap);
    layout->setContentsMargins(space::margin, space::gap, space::margin, space::gap);
    m_bar = surface(Tone::Pane, layout, Qt::BottomEdge);
    m_bar->hide();
    return m_bar;
}

void TerminalTab::showPage(QWidget *page)
{
    turnTo(*m_pages, page, this);
    if (m_conversation && page != m_conversation)
        m_conversation->clear();
}

void TerminalTab::setObstacle(const QString &reason)
{
    if (std::exchange(m_obstacle, reason) != reason)
        showQuest(quest());
}

void TerminalTab::reload(bool afresh)
{
    const bool runs = quest().activity != Activity::Stopped;
    const SetUp setUp = runs ? SetUp() : backend().overview().setUps.value(quest().id);
    const bool isSettingUp = setUp.state == SetUpState::Running;
    if (m_bar->isAncestorOf(window()->focusWidget()))
        setFocus();
    m_bar->setVisible(setUp.state != SetUpState::Stopped);
    m_stop->setVisible(isSettingUp);
    m_retry->setVisible(!isSettingUp);
    if (isSettingUp)
        m_progress->showText(tr("Setting up the worktree. The agent starts when this ends."),
                             Tone::Text);
    if (runs || isSettingUp)
        return showLive(runs ? Console::Agent : Console::SetUp);

    m_console->detach();
    if (setUp.state == SetUpState::Failed)
        showFailedSetUp(setUp);
    else if (quest().session != 0)
        showConversation(afresh);
    else
        showUnstarted();
}

void TerminalTab::showLive(Console console)
{
    showPage(m_console);
    if (const Result<> attached = m_console->attach(quest().id, console); !attached) {
        m_stopped->describe(tr("The terminal cannot be shown"), attached.error().message);
        showPage(m_stopped);
    }
}

void TerminalTab::showFailedSetUp(const SetUp &setUp)
{
    m_progress->showText(setUp.problem, Tone::Danger);
    if (const QString text = (setUp.output + "\n\n" + setUp.problem).trimmed();
        text != m_output->toPlainText()) {
        m_output->setPlainText(text);
        m_output->moveCursor(QTextCursor::End);
    }
    showPage(m_output);
}

void TerminalTab::showUnstarted()
{
    const auto action = [this](const QString &name) {
        return [this, name] { emit actionRequested(name); };
    };
    if (quest().state == QuestState::Completed)
        m_stopped->describe(tr("This quest is completed"),
                            tr("Its history, handoffs and changes are kept."), tr("Restore"),
                            action("restore"));
    else if (!m_obstacle.isEmpty())
        m_stopped->describe(tr("This quest cannot start"), m_obstacle);
    else
        m_stopped->describe(
            tr("This quest has not started"),
            tr("%1 gets the prompt, and any handoff that is waiting, when you start it.")
                .arg(Desk::agent(quest().agent).name),
            tr("Start"), action("start"));
    showPage(m_stopped);
}

void TerminalTab::addConversation()
{
    m_conversation = new ConversationView(backend());
    m_conversation->setContentsMargins(space::margin, space::inset, space::margin, 0);
    m_resume = button({}, this, [this] {
        emit actionRequested(quest().state == QuestState::Completed ? "restore" : "start");
    });
    m_conversation->addToBar(m_resume);
    m_pages->addWidget(m_conversation);
    connect(m_conversation, &ConversationView::handOffRequested, this, [this](const QString &line) {
        emit handOffRequested(quest().id, {m_conversation->session(), line});
    });
}

void TerminalTab::showConversation(bool afresh)
{
    if (!m_conversation)
        addConversation();
    const bool isCompleted = quest().state == QuestState::Completed;
    m_resume->setText(isCompleted ? tr("Restore") : tr("Resume"));
    m_resume->setEnabled(isCompleted || m_obstacle.isEmpty());
    m_resume->setToolTip(isCompleted ? QString() : plainTip(m_obstacle));
    const bool wasShown = m_pages->currentWidget() == m_conversation;
    if (std::exchange(m_shownSession, quest().session) != quest().session || !wasShown)
        m_conversation->showConversation({.quest = quest().id});
    else if (afresh)
        m_conversation->refresh();
    if (!wasShown)
        showPage(m_conversation);
}

void TerminalTab::onEnded(qint64 id)
{
    backend().run(
        this, [id](const Desk &desk) { return desk.reconcile(id); },
        [this](const Result<Quest> &live) {
            // The pause keeps a client that fails at once from spinning.
            if (live
                && (live->activity != Activity::Stopped
                    || backend().overview().isSettingUp(live->id)))
                QTimer::singleShot(500, this, [this] { showQuest(quest()); });
        });
}

} // namespace sq
