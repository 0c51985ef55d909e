#include "review/filepane.h"

#include "common/widgets.h"
#include "review/diffview.h"

#include <QAction>
#include <QStackedLayout>
#include <QToolButton>

namespace sq {
namespace {

/// The file as it was and as it is are each coloured whole, as a comment may begin anywhere.
DiffView::Colours coloursOf(const FileDiff &diff, const QString &path, bool dark)
{
    DiffView::Colours colours;
    for (const ShownLine::Kind absent : {ShownLine::Kind::Added, ShownLine::Kind::Removed}) {
        QString text;
        QList<int> places;
        bool isNeeded = absent == ShownLine::Kind::Removed;
        for (int index = 0; const ShownLine &line : diff.lines) {
            isNeeded = isNeeded || line.kind == ShownLine::Kind::Removed;
            if (line.kind != absent) {
                text += line.text + '\n';
                places << index;
            }
            ++index;
        }
        for (const Highlight &span :
             isNeeded ? highlightFile(text, path, dark) : QList<Highlight>()) {
            const int index = places.value(span.line, -1);
            if (index >= 0
                && (absent == ShownLine::Kind::Removed
                    || diff.lines[index].kind != ShownLine::Kind::Same))
                colours[index] << span;
        }
    }
    return colours;
}

} // namespace

FilePane::FilePane(Backend &backend, QAction *sideBySide)
    : m_backend(backend), m_name(new LineLabel), m_remark(new LineLabel(Tone::Muted)),
      m_pages(new QStackedLayout), m_view(new DiffView), m_instead(new EmptyPane("code")),
      m_columns(buttonFor(sideBySide, Qt::ToolButtonIconOnly))
{
    m_columns->setAutoRaise(true);
    m_editor = iconButton("code", tr("Open This File in the Editor"), this,
                          [this] { emit editorRequested(m_file.path); });
    QHBoxLayout *header = row({m_name, m_columns, m_editor});
    header->setStretch(0, 1);
    header->setSpacing(0);
    header->setContentsMargins(space::margin, space::tight, space::gap, space::tight);
    m_remark->setContentsMargins(space::margin, space::tight, space::margin, space::tight);
    m_remark->hide();
    m_pages->addWidget(m_view);
    m_pages->addWidget(m_instead);
    QVBoxLayout *layout = column({surface(Tone::Pane, header, Qt::BottomEdge), m_remark});
    layout->addLayout(m_pages, 1);
    setLayout(layout);
    setFocusProxy(m_view);

    m_view->setSideBySide(sideBySide->isChecked());
    connect(sideBySide, &QAction::toggled, m_view, &DiffView::setSideBySide);
}

void FilePane::showFile(qint64 host, const QString &root, const ChangedFile &file)
{
    const bool isOtherHost = std::exchange(m_host, host) != host;
    m_editor->setVisible(host == 0);
    if (std::exchange(m_root, root) != root || isOtherHost)
        m_unfolded.clear();
    const bool isOther = std::exchange(m_file, file).path != file.path;
    m_name->showText(file.path);
    if (isOther) {
        m_matches.clear();
        m_view->showDiff({}, {});
        m_remark->hide();
        m_pages->setCurrentWidget(m_view);
    }
    load();
}

void FilePane::load()
{
    const bool isCommented = std::ranges::count(m_comments, m_file.path, &ReviewComment::path) > 0;
    const bool isFolded = m_file.isFolded() && m_file.opacity == ChangedFile::Opacity::None
                          && !isCommented && !m_unfolded.contains(m_file.path)
                          && m_view->path().isEmpty();
    const bool isListed = !m_file.name.isEmpty();
    m_backend.load(
        this,
        [host = m_host, root = m_root, file = m_file, reads = isListed && !isFolded](
            const Desk &desk) { return reads ? desk.on(host).diffOf(root, file) : FileDiff(); },
        [this, isFolded, isListed](Result<FileDiff> diff) {
            if (!isFolded) {
                if (!isListed && !m_file.path.isEmpty())
                    diff->remark = tr("This file has no changes any more.");
                return showDiff(diff);
            }
            m_instead->describe(
                m_file.isGenerated ? tr("A generated file") : tr("A large change"),
                tr("%L1 lines added and %L2 removed.").arg(m_file.added).arg(m_file.removed),
                tr("Show It"), [this] {
                    m_unfolded << m_file.path;
                    load();
                });
            m_pages->setCurrentWidget(m_instead);
        });
}

void FilePane::showDiff(const Result<FileDiff> &diff)
{
    const bool isNew = m_view->path() != m_file.path;
    const QString remark = diff ? diff->remark : diff.error().message;
    m_view->showDiff(m_file.path, diff.value_or(FileDiff()));
    showComments();
    const bool isBare = m_view->rows().isEmpty() && !m_file.path.isEmpty();
    m_instead->describe(tr("No lines to show"), remark);
    m_remark->showText(remark);
    m_remark->setVisible(!isBare && !remark.isEmpty());
    m_pages->setCurrentWidget(isBare ? static_cast<QWidget *>(m_instead) : m_view);
    loadColours();
    loadMatches(isNew);
}

void FilePane::setComments(const QList<ReviewComment> &comments)
{
    m_comments = comments;
    showComments();
}

void FilePane::showComments()
{
    QList<ReviewComment> own = m_comments;
    own.removeIf([this](const ReviewComment &one) { return one.path != m_view->path(); });
    m_view->setComments(own);
}

void FilePane::loadColours()
{
    m_backend.load(
        m_view,
        [diff = m_view->diff(), path = m_view->path(), dark = isDark()](const Desk &) {
            return Result<DiffView::Colours>(coloursOf(diff, path, dark));
        },
        [this, path = m_view->path()](const Result<DiffView::Colours> &colours) {
            if (colours && path == m_view->path())
                m_view->setColours(*colours);
        });
}

void FilePane::offerTwoColumns(bool isOffered)
{
    m_columns->setVisible(isOffered);
}

void FilePane::changeEvent(QEvent *event)
{
    if (event->type() == QEvent::PaletteChange && !m_view->path().isEmpty())
        loadColours();
}

void FilePane::find(const QString &text)
{
    m_sought = text;
    m_view->mark(text);
    loadMatches(true);
}

void FilePane::loadMatches(bool reveals)
{
    const auto search = [diff = m_view->diff(),
                         text = m_sought](const Desk &) -> Result<QList<int>> {
        QList<int> lines;
        for (int index = 0; !text.isEmpty() && index < diff.lines.size(); ++index) {
            if (diff.lines[index].text.contains(text, Qt::CaseInsensitive))
                lines << index;
        }
        return lines;
    };
    m_backend.load(
        m_name, search, [this, reveals, path = m_view->path()](const Result<QList<int>> &lines) {
            m_matches = path == m_view->path() ? lines.value_or(QList<int>()) : QList<int>();
            if (reveals && !m_matches.isEmpty())
                m_view->reveal(m_matches.first());
        });
}

bool FilePane::findNext()
{
    const auto next = std::ranges::upper_bound(m_matches, m_view->currentLine());
    if (next != m_matches.end())
        m_view->reveal(*next);
    return next != m_matches.end();
}

} // namespace sq
