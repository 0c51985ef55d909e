#include "search/indexwidgets.h"

#include "base/text.h"
#include "common/banner.h"
#include "common/widgets.h"

#include <QProgressBar>

namespace sq {

IndexOffer::IndexOffer(IndexKeeper &index, Banner &banner, QWidget *parent)
    : QWidget(parent), m_index(index), m_banner(banner), m_text(plainLabel()),
      m_decline(button(tr("No, Thanks"), this, [this] { answer(false); }))
{
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(space::inset, space::gap, space::inset, space::inset);
    layout->setSpacing(10);
    layout->addWidget(m_text);
    layout->addLayout(row({button(tr("Index My Conversations"), this, [this] { answer(true); }),
                           m_decline, nullptr}));
    connect(&index, &IndexKeeper::statusChanged, this, &IndexOffer::refresh);
    refresh();
}

void IndexOffer::answer(bool allowed)
{
    m_index.allow(allowed, this, [this](const Result<> &done) { m_banner.accept(done); });
}

void IndexOffer::refresh()
{
    const Indexing indexing = m_index.status() ? m_index.status()->indexing : Indexing::On;
    m_text->setText(
        indexing == Indexing::Off
            ? tr("The index is off, so only handoffs and journal entries are searched.")
            : tr("To search your agents' conversations too, Sidequest keeps an index of what was said in every session on this machine. It stays here, has secrets removed, and keeps a conversation after its agent has deleted it. Settings › Privacy empties it."));
    m_decline->setVisible(indexing == Indexing::Unasked);
    setVisible(indexing != Indexing::On);
}

IndexLine::IndexLine(IndexKeeper &index)
    : m_index(index), m_text(hintLabel()), m_bar(new QProgressBar),
      m_unreadable(button({}, this, [this] { listUnreadable(); }))
{
    m_bar->setAccessibleName(tr("Indexing"));
    m_bar->setTextVisible(false);
    m_bar->setFixedSize(90, 8);
    m_unreadable->setFlat(true);
    m_unreadable->setIcon(icon("waiting", Tone::Warning));
    QHBoxLayout *layout = row({m_text, m_bar, m_unreadable});
    layout->setStretch(0, 1);
    setLayout(layout);
    connect(&index, &IndexKeeper::statusChanged, this, &IndexLine::refresh);
    refresh();
}

QString IndexLine::describe() const
{
    if (const std::optional<int> percent = m_index.percent())
        return tr("Indexing conversations… %1%").arg(*percent);
    if (!m_index.failure().isEmpty())
        return tr("The index is not up to date: %1").arg(elide(m_index.failure(), 300));
    const IndexStatus status = m_index.status().value_or(IndexStatus());
    if (status.indexing != Indexing::On)
        return tr("No conversations are indexed.");
    return tr("%n session(s) indexed, in %1", nullptr, status.sessions).arg(sizeText(status.bytes));
}

void IndexLine::refresh()
{
    const int unreadable = m_index.status() ? int(m_index.status()->unreadable.size()) : 0;
    m_text->setText(m_index.status() || !m_index.failure().isEmpty() ? describe() : QString());
    m_bar->setVisible(m_index.percent().has_value());
    m_bar->setValue(m_index.percent().value_or(0));
    m_unreadable->setText(tr("%n could not be read", nullptr, unreadable));
    m_unreadable->setVisible(unreadable > 0);
}

void IndexLine::listUnreadable()
{
    showList(this, tr("Sessions That Could Not Be Read"), m_index.status()->unreadable);
}

void askToForget(IndexKeeper &index, const Forgotten &what, const QString &name, Banner &banner)
{
    const QString shown = elide(name, 80);
    const QString question = what.folder.isEmpty()
                                 ? Tr::tr("Forget the session “%1”?").arg(shown)
                                 : Tr::tr("Forget the conversations of “%1”?").arg(shown);
    const QString details =
        what.host != 0
            ? Tr::tr(
                  "What was said is removed from the host's index and kept out of it, until “sidequest-cli forget --undo --host” lets it in again. Transcripts, quests and handoffs stay. A conversation whose transcript has been deleted goes for good.")
            : Tr::tr(
                  "What was said is removed from the index and kept out of it, until you undo that in Settings › Privacy. Transcripts, quests and handoffs stay. A conversation whose transcript has been deleted goes for good.");
    const auto report = [&banner, shown](const Result<> &done) {
        if (banner.accept(done))
            banner.showNews(Tr::tr("“%1” is forgotten.").arg(shown));
    };
    confirm(banner.window(), question, (what.folder + "\n\n" + details).trimmed(), Tr::tr("Forget"),
            [&index, &banner, what, report] { index.forget(what, &banner, report); });
}

} // namespace sq
