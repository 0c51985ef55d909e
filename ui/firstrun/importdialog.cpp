#include "firstrun/importdialog.h"

#include "common/banner.h"
#include "common/widgets.h"
#include "firstrun/indexquestion.h"
#include "firstrun/sessionpicker.h"

#include <QFileDialog>

namespace sq {

ImportDialog::ImportDialog(Backend &backend, QWidget *parent)
    : QDialog(parent), m_backend(backend), m_banner(new Banner(this))
{
    setWindowTitle(tr("Import Sessions"));
    auto *picker = new SessionPicker(backend, *m_banner, this);
    m_question = new IndexQuestion(backend, this);
    auto *empty = new EmptyPane;
    empty->describe(tr("Looking for your sessions…"), {});
    auto *layout = new QVBoxLayout(this);
    layout->setSpacing(12);
    layout->addWidget(empty, 1);
    layout->addWidget(picker, 1);
    layout->addWidget(m_question);
    layout->addLayout(
        row({button(tr("From a File…"), this, [this] { pickFile(); }), nullptr,
             button(tr("Cancel"), this, [this] { reject(); }), picker->importButton()}));
    picker->importButton()->setDefault(true);
    resize(QSize(1120, 620).boundedTo(parent->window()->size()));

    connect(picker, &SessionPicker::importRequested, this, &ImportDialog::goOn);
    connect(picker, &SessionPicker::searched, this, [picker, empty](int sessions) {
        empty->describe(tr("Nothing to import"),
                        tr("No session was found that is not imported already."));
        empty->setVisible(sessions == 0);
        if (sessions > 0)
            picker->setFocus();
    });
    picker->search();
}

void ImportDialog::goOn(const ImportChoice &choice)
{
    m_question->submit();
    emit importRequested(choice);
    accept();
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
                if (m_banner->accept(session))
                    goOn({.sessions = {*session}});
            });
    });
    present(dialog);
}

} // namespace sq
