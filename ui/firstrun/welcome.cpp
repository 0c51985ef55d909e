#include "firstrun/welcome.h"

#include "common/banner.h"
#include "common/theme.h"
#include "common/widgets.h"
#include "firstrun/indexquestion.h"
#include "firstrun/sessionpicker.h"

#include <QGridLayout>
#include <QShowEvent>

namespace sq {
namespace {

void addLine(QGridLayout &grid, const Finding &finding)
{
    const bool found = finding.verdict == Finding::Verdict::Fine;
    const int line = grid.rowCount();
    auto *sign = new QLabel;
    sign->setPixmap((found ? icon("check", Tone::Accent) : icon("backlog", Tone::Muted))
                        .pixmap(QSize(16, 16), grid.parentWidget()->devicePixelRatio()));
    sign->setAccessibleName(found ? Welcome::tr("Found") : Welcome::tr("Missing"));
    QLabel *name = plainLabel(finding.subject);
    name->setWordWrap(false);
    QLabel *text = hintLabel(finding.detail);
    text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    grid.addWidget(sign, line, 0);
    grid.addWidget(name, line, 1);
    grid.addWidget(text, line, 2);
}

QGridLayout *findingsGrid()
{
    auto *grid = new QGridLayout;
    grid->setColumnStretch(2, 1);
    grid->setHorizontalSpacing(12);
    grid->setVerticalSpacing(8);
    return grid;
}

} // namespace

Welcome::Welcome(Backend &backend)
    : m_backend(backend), m_content(new QWidget), m_courier(new QLabel),
      m_status(plainLabel(tr("Looking for your sessions…"))), m_banner(new Banner(this)),
      m_picker(new SessionPicker(backend, *m_banner, m_content)),
      m_question(new IndexQuestion(backend, m_content)), m_findings(findingsGrid()),
      m_broken(findingsGrid())
{
    auto *column = new QVBoxLayout(m_content);
    column->setContentsMargins({});
    column->addStretch(2);
    column->addLayout(buildHeader());
    column->addWidget(m_status);
    column->addWidget(m_picker, 1000);
    column->addWidget(m_question);
    column->addLayout(buildButtons());
    column->addWidget(widgetOf(m_findings));
    column->addWidget(widgetOf(m_broken));
    column->addStretch(3);
    QHBoxLayout *layout = row({nullptr, m_content, nullptr});
    layout->setStretch(1, 1000);
    layout->setContentsMargins(space::margin, space::inset, space::margin, space::inset);
    setLayout(layout);
    arrangeFor(0);

    connect(m_picker, &SessionPicker::searched, this, [this](int sessions) {
        m_status->setText(
            sessions == 0
                ? tr("No sessions of any agent were found. The sample needs no agent, key or network.")
                : tr("Found %n session(s) of your agents.", nullptr, sessions));
        arrangeFor(sessions);
    });
    connect(m_picker, &SessionPicker::importRequested, this, [this](const ImportChoice &choice) {
        m_question->submit();
        emit importRequested(choice);
    });
    // Add Project can still be cancelled, so the answer counts once there is a project.
    connect(&backend, &Backend::changed, this, [this] {
        if (!m_backend.overview().projects.isEmpty() && std::exchange(m_wentOn, false))
            m_question->submit();
    });
}

QLayout *Welcome::buildHeader()
{
    auto *words = new QVBoxLayout;
    words->setSpacing(4);
    words->addStretch();
    words->addWidget(headingLabel(tr("Welcome to Sidequest"), 1.8));
    words->addWidget(hintLabel(tr(
        "A quest log for your coding agents. Right-click a quest, and its conversation becomes a short document in front of the next agent.")));
    words->addStretch();
    QHBoxLayout *header = row({m_courier});
    header->setSpacing(20);
    header->addLayout(words, 1);
    return header;
}

QLayout *Welcome::buildButtons()
{
    const auto way = [this](const QString &text, const QString &action) {
        return button(text, this, [this, action] {
            m_wentOn = true;
            emit actionRequested(action);
        });
    };
    const QWidgetList buttons{m_picker->importButton(), way(tr("Try a Sample Session"), "sample"),
                              way(tr("Add Project…"), "add-project")};
    // As in a dialog, the button with the focus stands out and takes Enter.
    for (QWidget *one : buttons)
        static_cast<QPushButton *>(one)->setAutoDefault(true);
    QHBoxLayout *layout = row(buttons);
    layout->setSpacing(8);
    layout->addStretch(1);
    return layout;
}

void Welcome::arrangeFor(int sessions)
{
    const bool hasList = sessions > 0;
    const int picture = hasList ? 56 : 96;
    m_courier->setPixmap(icon("courier").pixmap(QSize(picture, picture), devicePixelRatio()));
    m_content->setMaximumWidth(hasList ? 1400 : 680);
    m_content->layout()->setSpacing(hasList ? 10 : 18);
    m_picker->importButton()->setVisible(hasList);
    m_findings->parentWidget()->setVisible(!hasList);
    m_broken->parentWidget()->setVisible(hasList);
    if (hasList && isVisible())
        m_picker->setFocus();
}

void Welcome::showEvent(QShowEvent *event)
{
    // Coming back from being minimised must not undo the ticks.
    if (event->spontaneous())
        return;
    m_question->refresh();
    m_picker->search();
    if (std::exchange(m_looked, true))
        return;
    m_backend.run(this, &Desk::examineTools, [this](const Result<QList<Finding>> &findings) {
        for (const Finding &finding : findings.value_or(QList<Finding>())) {
            addLine(*m_findings, finding);
            if (finding.verdict == Finding::Verdict::Broken)
                addLine(*m_broken, finding);
        }
    });
}

void Welcome::changeEvent(QEvent *event)
{
    // Settings may have answered the question meanwhile.
    if (event->type() == QEvent::ActivationChange)
        m_question->refresh();
}

} // namespace sq
