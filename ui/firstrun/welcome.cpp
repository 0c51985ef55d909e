#include "firstrun/welcome.h"

#include "common/theme.h"
#include "common/widgets.h"

#include <QGridLayout>

namespace sq {

Welcome::Welcome(Backend &backend)
    : m_backend(backend), m_findings(new QGridLayout),
      m_sessions(plainLabel(tr("Looking for your sessions…"))),
      m_importRecent(button({}, this, [this] { emit importRequested(m_recent); })),
      m_choose(button(tr("Choose Sessions…"), this, [this] { emit actionRequested("import"); }))
{
    auto *courier = new QLabel;
    courier->setPixmap(icon("courier").pixmap(QSize(96, 96), devicePixelRatio()));
    auto *words = new QVBoxLayout;
    words->addStretch();
    words->addWidget(headingLabel(tr("Welcome to Sidequest"), 1.8));
    words->addWidget(hintLabel(tr(
        "A quest log for your coding agents. Right-click a quest, and its conversation becomes a short document in front of the next agent.")));
    words->addStretch();
    QHBoxLayout *header = row({courier});
    header->setSpacing(20);
    header->addLayout(words, 1);
    m_findings->setColumnStretch(2, 1);
    m_findings->setHorizontalSpacing(12);
    m_findings->setVerticalSpacing(8);
    m_importRecent->hide();
    m_choose->hide();

    auto *column = new QVBoxLayout;
    column->setSpacing(18);
    column->addStretch(2);
    column->addLayout(header);
    column->addWidget(m_sessions);
    QHBoxLayout *actions =
        row({m_importRecent, m_choose,
             button(tr("Try a Sample Session"), this, [this] { emit actionRequested("sample"); }),
             button(tr("Add Project…"), this, [this] { emit actionRequested("add-project"); }),
             nullptr});
    actions->setSpacing(8);
    column->addLayout(actions);
    column->addLayout(m_findings);
    column->addStretch(3);
    QWidget *content = widgetOf(column);
    content->setFixedWidth(680);
    setLayout(row({nullptr, content, nullptr}));
    // As in a dialog, the button with the focus stands out and takes Enter.
    for (QPushButton *one : findChildren<QPushButton *>())
        one->setAutoDefault(true);
}

void Welcome::showEvent(QShowEvent *)
{
    m_backend.load(this, &Desk::findSessions, [this](const Result<FoundSessions> &found) {
        if (!found)
            return m_sessions->setText(found.error().message);
        showSessions(found->sessions);
        m_sessions->setText((QStringList{m_sessions->text()} + found->problems).join('\n'));
    });
    if (std::exchange(m_looked, true))
        return;
    m_backend.run(
        this, [](const Desk &desk) { return Result<QList<Finding>>(desk.examineTools()); },
        [this](const Result<QList<Finding>> &findings) {
            for (const Finding &finding : findings.value_or(QList<Finding>()))
                addLine(finding.verdict == Finding::Verdict::Fine, finding.subject, finding.detail);
        });
}

void Welcome::addLine(bool found, const QString &subject, const QString &detail)
{
    const int line = m_findings->rowCount();
    auto *sign = new QLabel;
    sign->setPixmap((found ? icon("check", Tone::Accent) : icon("backlog", Tone::Muted))
                        .pixmap(QSize(16, 16), devicePixelRatio()));
    sign->setAccessibleName(found ? tr("Found") : tr("Missing"));
    QLabel *name = plainLabel(subject);
    name->setWordWrap(false);
    QLabel *text = hintLabel(detail);
    text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_findings->addWidget(sign, line, 0);
    m_findings->addWidget(name, line, 1);
    m_findings->addWidget(text, line, 2);
}

void Welcome::showSessions(const QList<FoundSession> &sessions)
{
    m_recent.clear();
    for (const FoundSession &session : sessions) {
        if (session.isRecent)
            m_recent << session.file;
    }
    m_sessions->setText(
        sessions.isEmpty()
            ? tr("No sessions of any agent were found. The sample needs no agent, key or network.")
            : tr("Found %n session(s) of your agents.", nullptr, int(sessions.size())));
    m_importRecent->setText(tr("Import %n Recent", nullptr, int(m_recent.size())));
    m_importRecent->setToolTip(tr("The sessions of the last 14 days"));
    m_importRecent->setVisible(!m_recent.isEmpty());
    m_choose->setVisible(!sessions.isEmpty());
}

} // namespace sq
