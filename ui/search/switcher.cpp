#include "search/switcher.h"

#include "common/theme.h"
#include "common/widgets.h"

#include <QAction>
#include <QListWidget>

namespace sq {
namespace {

constexpr int questRole = Qt::UserRole;
constexpr int commandRole = Qt::UserRole + 1;
constexpr int mostQuests = 30;

} // namespace

Switcher::Switcher(Overview overview, qint64 current, QList<QAction *> commands, QWidget *parent)
    : QDialog(parent), m_overview(std::move(overview)), m_commands(std::move(commands)),
      m_list(new QListWidget)
{
    setWindowTitle(tr("Go To"));
    std::ranges::stable_sort(m_overview.quests, {}, [current](const Quest &quest) {
        return std::pair(quest.state == QuestState::Completed, quest.id == current);
    });
    QLineEdit *field = searchField(tr("A quest or a command"));
    m_list->setAccessibleName(tr("Matches"));
    m_list->setIconSize({16, 16});
    flatten(m_list);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto *layout = new QVBoxLayout(this);
    layout->addWidget(field);
    layout->addWidget(m_list);
    resize(560, 400);
    steerFrom(field, m_list);
    connect(field, &QLineEdit::textChanged, this, &Switcher::filter);
    connect(field, &QLineEdit::returnPressed, this, &Switcher::choose);
    connect(m_list, &QListWidget::itemActivated, this, &Switcher::choose);
    field->setFocus();
    filter({});
}

void Switcher::filter(const QString &text)
{
    const QStringList words = text.split(' ', Qt::SkipEmptyParts);
    const auto matches = [&](const QString &name) {
        return std::ranges::all_of(
            words, [&](const QString &word) { return name.contains(word, Qt::CaseInsensitive); });
    };
    m_list->clear();
    QList<const Quest *> quests;
    for (const Quest &quest : std::as_const(m_overview.quests)) {
        if (matches(quest.title))
            quests << &quest;
    }
    std::ranges::stable_sort(quests, {}, [start = text.trimmed()](const Quest *quest) {
        return std::pair(quest->state == QuestState::Completed,
                         !quest->title.startsWith(start, Qt::CaseInsensitive));
    });
    for (const Quest *quest : quests.mid(0, mostQuests))
        (new QListWidgetItem(icon("flag", Tone::Muted),
                             quest->title + "  ·  " + m_overview.project(quest->project).name,
                             m_list))
            ->setData(questRole, quest->id);
    for (int index = 0; index < m_commands.size(); ++index) {
        const QAction *command = m_commands[index];
        const QString keys = command->shortcut().toString(QKeySequence::NativeText);
        if (command->isEnabled() && matches(command->iconText()))
            (new QListWidgetItem(icon("play", Tone::Muted),
                                 command->iconText() + (keys.isEmpty() ? "" : "  ·  " + keys),
                                 m_list))
                ->setData(commandRole, index);
    }
    m_list->setCurrentRow(0);
}

void Switcher::choose()
{
    const QListWidgetItem *item = m_list->currentItem();
    if (!item)
        return;
    accept();
    if (item->data(questRole).isValid())
        emit questChosen(item->data(questRole).toLongLong());
    else
        m_commands[item->data(commandRole).toInt()]->trigger();
}

} // namespace sq
