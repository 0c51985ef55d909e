#include "firstrun/importdialog.h"

#include "common/banner.h"
#include "common/widgets.h"

#include <QFileDialog>
#include <QTreeWidget>

namespace sq {

ImportDialog::ImportDialog(Backend &backend, QWidget *parent)
    : QDialog(parent), m_backend(backend), m_banner(new Banner),
      m_status(hintLabel(tr("Looking for your sessions…"))),
      m_tree(tableWidget(tr("Sessions"), {tr("Session"), tr("Agent"), tr("Ended")})),
      m_import(button(tr("Import"), this, [this] {
          emit importRequested(ticked());
          accept();
      }))
{
    setWindowTitle(tr("Import Sessions"));
    m_tree->setRootIsDecorated(true);
    m_import->setEnabled(false);
    auto *layout = new QVBoxLayout(this);
    layout->addWidget(m_banner);
    layout->addWidget(m_status);
    layout->addWidget(m_tree);
    layout->addLayout(row({button(tr("From a File…"), this, [this] { pickFile(); }), nullptr,
                           button(tr("Cancel"), this, [this] { reject(); }), m_import}));
    m_import->setDefault(true);
    resize(780, 520);
    connect(m_tree, &QTreeWidget::itemChanged, this, [this] {
        m_import->setEnabled(*QTreeWidgetItemIterator(m_tree, QTreeWidgetItemIterator::Checked)
                             != nullptr);
    });

    backend.run(this, &Desk::findSessions, [this](const Result<FoundSessions> &found) {
        if (!m_banner->accept(found))
            return;
        showSessions(found->sessions);
        if (!found->problems.isEmpty())
            m_banner->showError(found->problems.join('\n'));
    });
}

void ImportDialog::showSessions(const QList<FoundSession> &sessions)
{
    m_sessions = sessions;
    m_status->setText(
        sessions.isEmpty()
            ? tr("No session was found that is not imported already.")
            : tr("Each folder becomes a project, and each session a quest. Those of the last 14 days are ticked."));
    QHash<QString, QTreeWidgetItem *> folders;
    QList<QTreeWidgetItem *> inOrder;
    for (int index = 0; index < sessions.size(); ++index) {
        const SessionFile &session = sessions[index].file;
        QTreeWidgetItem *&folder = folders[session.directory];
        if (!folder) {
            inOrder << (folder =
                            new QTreeWidgetItem({session.directory.isEmpty() ? tr("Unknown folder")
                                                                             : session.directory}));
            folder->setFlags(folder->flags() | Qt::ItemIsAutoTristate);
            folder->setFont(0, scaled(font(), 1, true));
        }
        auto *item = new QTreeWidgetItem(folder, {sessions[index].title, sessions[index].agent,
                                                  dateText(session.ended.toMSecsSinceEpoch())});
        item->setData(0, Qt::UserRole, index);
        item->setCheckState(0, sessions[index].isRecent ? Qt::Checked : Qt::Unchecked);
    }
    m_tree->addTopLevelItems(inOrder);
    m_tree->expandAll();
    m_import->setEnabled(!ticked().isEmpty());
}

QList<SessionFile> ImportDialog::ticked() const
{
    QList<SessionFile> sessions;
    for (QTreeWidgetItemIterator item(m_tree, QTreeWidgetItemIterator::Checked
                                                  | QTreeWidgetItemIterator::NoChildren);
         *item; ++item)
        sessions << m_sessions[(*item)->data(0, Qt::UserRole).toInt()].file;
    return sessions;
}

void ImportDialog::pickFile()
{
    auto *dialog =
        new QFileDialog(this, tr("Import a Transcript"), QDir::homePath(), "*.jsonl *.json");
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString &path) {
        m_backend.run(
            this, [path](const Desk &desk) { return desk.findSession(path); },
            [this](const Result<SessionFile> &session) {
                if (m_banner->accept(session)) {
                    emit importRequested({*session});
                    accept();
                }
            });
    });
    present(dialog);
}

} // namespace sq
