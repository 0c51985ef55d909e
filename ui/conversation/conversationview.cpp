#include "conversation/conversationview.h"

#include "common/widgets.h"
#include "conversation/findbar.h"
#include "conversation/messagelist.h"
#include "conversation/promptlist.h"

#include <QShortcut>
#include <QStackedLayout>

namespace sq {
namespace {

/// Longer than a key takes to repeat.
constexpr int settleMilliseconds = 120;
constexpr int leastWidthForPrompts = 560;

enum Page { Messages, Failure };

} // namespace

ConversationView::ConversationView(Backend &backend, QWidget *parent)
    : QWidget(parent), m_backend(backend), m_bar(new QHBoxLayout),
      m_handOff(button(tr("Hand Off from Here"), this, [this] { requestHandOff(); })),
      m_remark(hintLabel()), m_pages(new QStackedLayout), m_empty(new EmptyPane),
      m_messages(new MessageList(backend)), m_prompts(new PromptList(backend)),
      m_find(new FindBar(backend, *m_messages))
{
    m_bar->addWidget(m_find, 1);
    m_bar->addWidget(m_handOff);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(m_bar);
    layout->addWidget(m_remark);
    layout->addLayout(m_pages, 1);
    flatten(m_messages);
    flatten(m_prompts);
    m_pages->addWidget(widgetOf(row({m_messages, m_prompts})));
    m_pages->addWidget(m_empty);
    setFocusProxy(m_messages);
    addShortcut(QKeySequence::Find, [this] { m_find->activate(); });
    addShortcut(Qt::Key_F3, [this] { m_find->step(1); });
    addShortcut(Qt::SHIFT | Qt::Key_F3, [this] { m_find->step(-1); });

    m_pause.setSingleShot(true);
    m_pause.callOnTimeout(this, [this] { load(false); });
    connect(m_prompts, &PromptList::rowChosen, m_messages, &MessageList::reveal);
    connect(m_messages, &MessageList::currentChanged, this, &ConversationView::showCurrent);
    connect(m_messages, &MessageList::scrolled, this,
            [this] { m_prompts->follow(m_messages->rowBeingRead()); });
    connect(m_messages, &MessageList::handOffRequested, this, &ConversationView::requestHandOff);
    connect(m_messages, &MessageList::failed, this, [this](const Error &error) {
        m_isStale = true;
        error.kind == Error::Kind::Busy ? load(true) : showFailure(error);
    });
    clear();
}

void ConversationView::addShortcut(const QKeySequence &keys, const std::function<void()> &action)
{
    new QShortcut(keys, this, this, action, Qt::WidgetWithChildrenShortcut);
}

void ConversationView::addToBar(QWidget *widget)
{
    m_bar->insertWidget(m_bar->indexOf(m_find), widget);
    setTabOrder(widget, m_find);
}

void ConversationView::showConversation(const ConversationSource &source, const QString &where,
                                        const QStringList &marked)
{
    clear();
    m_source = source;
    m_where = where;
    m_messages->setMarked(marked);
    const bool isHurried = m_sinceAsked.isValid() && m_sinceAsked.elapsed() < settleMilliseconds;
    m_sinceAsked.start();
    m_pause.start(isHurried ? settleMilliseconds : 0);
}

void ConversationView::refresh()
{
    if (m_source != ConversationSource() && !m_pause.isActive())
        load(true);
}

void ConversationView::clear()
{
    m_pause.stop();
    m_job.reset();
    m_source = {};
    m_find->clear();
    showMap({}, false);
}

void ConversationView::load(bool keepsPlace)
{
    m_job = std::make_unique<QObject>();
    m_backend.run(
        m_job.get(),
        [source = m_source, where = m_where](const Desk &desk) {
            return desk.conversation(source, where);
        },
        [this, keepsPlace](const Result<ConversationMap> &map) {
            if (!map)
                return showFailure(map.error());
            const bool isSame =
                keepsPlace && !m_map.rows.list.isEmpty() && map->session == m_map.session;
            const bool isUnchanged = isSame && !m_isStale && map->rows.size == m_map.rows.size
                                     && map->rows.transcript == m_map.rows.transcript;
            if (!isUnchanged)
                showMap(*map, isSame);
        });
}

void ConversationView::showMap(const ConversationMap &map, bool keepsPlace)
{
    m_map = map;
    m_isStale = false;
    m_pages->setCurrentIndex(Messages);
    m_remark->setText(map.remark);
    m_remark->setVisible(!map.remark.isEmpty());
    m_prompts->showMap(map);
    fitPrompts();
    keepsPlace ? m_messages->updateMap(map) : m_messages->showMap(map);
    m_find->setRows(map.rows);
}

void ConversationView::showFailure(const Error &error)
{
    showMap({}, false);
    m_empty->describe(tr("There is no conversation to show"), error.message);
    m_pages->setCurrentIndex(Failure);
}

void ConversationView::showCurrent()
{
    m_prompts->follow(m_messages->rowBeingRead());
    const Passage *passage = m_messages->current();
    const QString line = passage ? passage->lastLine : QString();
    m_handOff->setEnabled(!line.isEmpty());
    m_handOff->setToolTip(
        line.isEmpty()
            ? QString()
            : tr("Hand off what was said up to %1, and leave out what came later").arg(line));
}

void ConversationView::requestHandOff()
{
    if (const Passage *passage = m_messages->current(); passage && !passage->lastLine.isEmpty())
        emit handOffRequested(QString(passage->lastLine));
}

void ConversationView::fitPrompts()
{
    m_prompts->setFixedWidth(std::clamp(width() / 4, 150, 320));
    m_prompts->setVisible(width() >= leastWidthForPrompts && m_map.prompts.size() > 1);
}

void ConversationView::resizeEvent(QResizeEvent *)
{
    fitPrompts();
}

} // namespace sq
