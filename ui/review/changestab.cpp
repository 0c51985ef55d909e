#include "review/changestab.h"

#include "common/banner.h"
#include "common/widgets.h"
#include "desk/words.h"
#include "review/changefeed.h"
#include "review/diffview.h"
#include "review/filelist.h"
#include "review/filepane.h"
#include "review/workbar.h"

#include <QAction>
#include <QShortcut>
#include <QSplitter>
#include <QStackedLayout>

namespace sq {
namespace {

constexpr int narrowestWithListBeside = 720;
constexpr int narrowestWithThreeColumns = 1200;
constexpr int narrowestWithLongWords = 320;
constexpr int confirmationMilliseconds = 5000;

} // namespace

ChangesTab::ChangesTab(Backend &backend, Banner &banner, const QList<QAction *> &steps,
                       QAction *sideBySide)
    : QuestTab(backend), m_banner(banner), m_sideBySide(sideBySide),
      m_feed(new ChangeFeed(backend, this)), m_bar(new WorkBar(steps)), m_pages(new QStackedLayout),
      m_empty(new EmptyPane("branch")), m_splitter(new QSplitter),
      m_search(searchField(tr("Search the changes"))), m_files(new FileList),
      m_file(new FilePane(backend, sideBySide)), m_hint(new LineLabel(Tone::Muted)),
      m_send(mainButton({}, this, [this] { sendComments(); }))
{
    m_splitter->addWidget(buildFiles());
    m_splitter->addWidget(m_file);
    m_splitter->setStretchFactor(1, 1);
    m_splitter->setChildrenCollapsible(false);
    QVBoxLayout *review = column({m_splitter, buildFooter()});
    review->setStretch(0, 1);
    m_pages->addWidget(new QWidget); // While it loads.
    m_pages->addWidget(m_empty);
    m_pages->addWidget(widgetOf(review));
    QVBoxLayout *layout = column({m_bar});
    layout->addLayout(m_pages, 1);
    setLayout(layout);
    setFocusPolicy(Qt::ClickFocus);
    new QShortcut(
        QKeySequence::Find, this, this,
        [this] {
            m_search->selectAll();
            m_search->setFocus();
        },
        Qt::WidgetWithChildrenShortcut);

    connect(m_feed, &ChangeFeed::listed, this, &ChangesTab::showChanges);
    connect(m_feed, &ChangeFeed::judged, this, [this](const WorkStatus &status) {
        m_status = status;
        showStatus();
    });
    connect(sideBySide, &QAction::toggled, this, &ChangesTab::arrange);
    connect(m_bar, &WorkBar::actionRequested, this, &QuestTab::actionRequested);
    connect(m_files, &FileList::fileChanged, this,
            [this] { m_file->showFile(hostOf(m_shown), m_changes.root, m_files->current()); });
    connect(m_files, &FileList::activated, m_file, qOverload<>(&QWidget::setFocus));
    connect(m_file, &FilePane::editorRequested, this, &ChangesTab::editorRequested);
    connect(m_file->view(), &DiffView::commented, this, &ChangesTab::saveComment);
    connect(m_search, &QLineEdit::textChanged, this, [this](const QString &text) {
        m_file->find(text);
        search();
    });
    connect(m_search, &QLineEdit::returnPressed, this, &ChangesTab::findNext);
}

QWidget *ChangesTab::buildFiles()
{
    steerFrom(m_search, m_files);
    QHBoxLayout *field = row({m_search});
    field->setContentsMargins(space::gap, space::tight, space::gap, space::tight);
    m_files->setMinimumHeight(30);
    m_files->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    QVBoxLayout *layout = column({m_files});
    layout->insertLayout(0, field);
    QWidget *files = widgetOf(layout);
    files->setMinimumWidth(160);
    return files;
}

QWidget *ChangesTab::buildFooter()
{
    QHBoxLayout *layout = row({m_hint, m_send});
    layout->setStretch(0, 1);
    layout->addStrut(m_send->sizeHint().height());
    layout->setContentsMargins(space::margin, space::gap, space::inset, space::gap);
    m_send->setFocusPolicy(Qt::TabFocus);
    return surface(Tone::Pane, layout, Qt::TopEdge);
}

void ChangesTab::turnToQuest()
{
    m_file->view()->finishComment();
    m_shown = quest().id;
    m_sendsWhenSaved = false;
    m_changes = {};
    m_problem.clear();
    m_status = {};
    m_comments.clear();
    m_file->setComments({});
    m_search->clear();
    showFiles();
}

void ChangesTab::reload(bool)
{
    if (m_shown != quest().id)
        turnToQuest();
    m_feed->follow(quest());
    showStatus();
    loadComments();
}

void ChangesTab::hideEvent(QHideEvent *)
{
    m_file->view()->finishComment();
    m_feed->stop();
}

void ChangesTab::resizeEvent(QResizeEvent *)
{
    arrange();
}

/// The list stands beside the file if there is room, and else above it, as tall as it needs.
void ChangesTab::arrange()
{
    constexpr int mostRowsAbove = 5;
    const int comments = int(m_comments.size());
    m_send->setText(width() < narrowestWithLongWords
                        ? tr("Send %n Comment(s)", nullptr, comments)
                        : tr("Send %n Comment(s) to the Agent", nullptr, comments));
    m_file->offerTwoColumns(width() >= DiffView::narrowestWithTwoColumns);
    const Qt::Orientation wanted =
        width() >= (m_sideBySide->isChecked() ? narrowestWithThreeColumns : narrowestWithListBeside)
            ? Qt::Horizontal
            : Qt::Vertical;
    if (m_files->count() == 0
        || (std::exchange(m_isArranged, true) && m_splitter->orientation() == wanted))
        return;
    m_splitter->setOrientation(wanted);
    const int above = m_search->sizeHint().height() + space::inset
                      + (std::min(m_files->count(), mostRowsAbove) * m_files->sizeHintForRow(0));
    const int first = wanted == Qt::Horizontal ? std::clamp(width() / 3, 240, 340) : above;
    m_splitter->setSizes({first, (wanted == Qt::Horizontal ? width() : height()) - first});
}

void ChangesTab::showChanges(const ChangeList &changes, const QString &problem)
{
    m_changes = changes;
    m_problem = problem;
    if (!problem.isEmpty())
        m_status = {};
    m_found ? search() : showFiles();
}

void ChangesTab::showStatus()
{
    m_bar->showStatus(quest(), m_status, backend().overview().pulls.value(quest().id));
}

void ChangesTab::showFiles()
{
    const bool isListed = !m_changes.root.isEmpty();
    QList<ChangedFile> files = m_changes.files;
    QSet<QString> commented;
    for (const ReviewComment &comment : std::as_const(m_comments)) {
        commented << comment.path;
        if (isListed && std::ranges::count(files, comment.path, &ChangedFile::path) == 0)
            files << ChangedFile{.path = comment.path};
    }
    const bool hasFiles = !files.isEmpty();
    if (m_found)
        files.removeIf([this](const ChangedFile &file) { return !m_found->contains(file.path); });
    m_isArranged = m_isArranged
                   && (m_splitter->orientation() == Qt::Horizontal || m_found
                       || files.size() == m_files->count());
    m_files->showFiles(files, commented);

    m_bar->showChanges(m_changes);
    m_bar->setVisible(isListed);
    m_empty->describe(tr("No changes to show"),
                      !m_problem.isEmpty() ? m_problem
                                           : tr("What the agent edits or commits appears here."));
    if (const int page = hasFiles ? 2 : int(isListed || !m_problem.isEmpty());
        page != m_pages->currentIndex()) {
        const bool hadFocus = isAncestorOf(window()->focusWidget());
        m_pages->setCurrentIndex(page);
        setFocusProxy(hasFiles ? m_files : nullptr);
        if (hadFocus)
            setFocus();
    }
    if (m_comments.isEmpty())
        m_send->clearFocus();
    m_send->setVisible(!m_comments.isEmpty());
    m_hint->showText(hasFiles && files.isEmpty() ? tr("No changed file has that.")
                     : m_found ? tr("Found in %Ln file(s). Enter goes to the next place.", nullptr,
                                    int(files.size()))
                     : m_comments.isEmpty() ? tr("Click a line's number to comment on it.")
                                            : QString());
    arrange();
}

void ChangesTab::search()
{
    const QString text = m_search->text();
    if (text.isEmpty() || m_changes.root.isEmpty()) {
        Backend::drop(m_search);
        m_found.reset();
        return showFiles();
    }
    backend().load(
        m_search,
        [host = hostOf(m_shown), changes = m_changes, text](const Desk &desk) {
            return desk.on(host).filesHolding(changes, text);
        },
        [this](const Result<QSet<QString>> &found) {
            m_banner.accept(found);
            m_found = found.value_or(QSet<QString>());
            showFiles();
        });
}

void ChangesTab::findNext()
{
    if (m_file->findNext())
        return;
    m_files->count() > 1 ? m_files->chooseNext() : m_file->find(m_search->text());
}

void ChangesTab::loadComments()
{
    backend().load(
        m_send, [id = m_shown](const Desk &desk) { return desk.comments(id); },
        [this, id = m_shown](const Result<QList<ReviewComment>> &comments) {
            if (!comments || id != m_shown || m_saving > 0)
                return;
            m_file->setComments(*comments);
            if (std::exchange(m_comments, *comments) != *comments)
                showFiles();
        });
}

void ChangesTab::saveComment(ReviewComment comment)
{
    comment.quest = m_shown;
    ++m_saving;
    backend().run(
        this, [comment](const Desk &desk) { return desk.saveComment(comment); },
        [this, text = comment.text](const Result<ReviewComment> &saved) {
            if (!saved)
                m_banner.showError(saved.error().message + '\n'
                                   + tr("Your comment was: %1").arg(text));
            if (--m_saving == 0 && std::exchange(m_sendsWhenSaved, false) && saved)
                sendComments();
            loadComments();
        });
}

void ChangesTab::sendComments()
{
    m_file->view()->finishComment();
    m_sendsWhenSaved = m_saving > 0;
    if (m_sendsWhenSaved)
        return;
    m_send->clearFocus();
    m_send->setEnabled(false);
    backend().run(
        this,
        [id = m_shown](const Desk &desk) {
            return desk.sendComments(id, confirmationMilliseconds);
        },
        [this](const Result<Message> &message) {
            m_send->setEnabled(true);
            if (m_banner.accept(message))
                m_banner.showNews(tr("Your comments are one message now.") + ' '
                                  + describeDelivery(*message));
        });
}

} // namespace sq
