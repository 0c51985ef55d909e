#include "questlog/sidebar.h"

#include "common/banner.h"
#include "common/theme.h"
#include "common/widgets.h"
#include "desk/words.h"
#include "look/shapes.h"

#include <QFileDialog>
#include <QMenu>
#include <QPainter>
#include <QStyledItemDelegate>

namespace sq {
namespace {

constexpr int workspaceRole = Qt::UserRole;
constexpr int projectRole = Qt::UserRole + 1;
constexpr int needyRole = Qt::UserRole + 2;
constexpr int awayRole = Qt::UserRole + 3;

/// A workspace is a small heading. A count says how many quests need the user.
class EntryDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        return {60, option.fontMetrics.height() + 14 + (isWorkspace(index) ? space::inset : 0)};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option,
               const QModelIndex &index) const override
    {
        QStyleOptionViewItem entry = option;
        entry.rect.setTop(entry.rect.top() + (isWorkspace(index) ? space::inset : 0));
        drawRowBackground(*painter, entry);
        QRect line = entry.rect.adjusted(space::margin, 0, -space::inset, 0);
        painter->setFont(captionFont(option.font));
        if (index.data(awayRole).toBool()) {
            constexpr int size = 16;
            icon("away", Tone::Warning)
                .paint(painter,
                       {line.right() - size, line.center().y() - (size / 2) + 1, size, size});
            line.setRight(line.right() - size - space::tight);
        }
        if (isWorkspace(index))
            return drawElided(*painter, line, index.data().toString().toUpper(), Tone::Muted);
        if (const int needy = index.data(needyRole).toInt(); needy > 0) {
            const QString count = QString::number(needy);
            const int height = option.fontMetrics.height() + 2;
            const int width = painter->fontMetrics().horizontalAdvance(count) + 14;
            const QRect pill(line.right() - width, line.center().y() - (height / 2) + 1, width,
                             height);
            shapes::box(*painter, pill, colour(Tone::Warning), Qt::transparent, height / 2.0);
            painter->setPen(colour(Tone::Sidebar));
            painter->drawText(pill, Qt::AlignCenter, count);
            line.setRight(pill.left() - space::tight);
        }
        painter->setFont(scaled(option.font, 1, option.state.testFlag(QStyle::State_Selected)));
        drawElided(*painter, line, index.data().toString(), Tone::Text);
    }

private:
    static bool isWorkspace(const QModelIndex &index)
    {
        return index.data(workspaceRole).toLongLong() != 0
               && index.data(projectRole).toLongLong() == 0;
    }
};

/// Without its host's name, where that goes without saying.
QString ownNameOf(const Project &project)
{
    return hostOf(project.id) == 0 ? project.name : project.name.section(':', 1);
}

} // namespace

Sidebar::Sidebar(Backend &backend, Banner &banner) : m_backend(backend), m_banner(banner)
{
    setAccessibleName(tr("Workspaces and projects"));
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setIndentation(0);
    setItemsExpandable(false);
    setItemDelegate(new EntryDelegate(this));
    flatten(this);
    setContextMenuPolicy(Qt::CustomContextMenu);
    connect(&backend, &Backend::changed, this, &Sidebar::rebuild);
    connect(&backend, &Backend::changed, this, &Sidebar::showCounts);
    connect(&backend, &Backend::changed, this, &Sidebar::showReach);
    connect(this, &QTreeWidget::currentItemChanged, this,
            [this] { emit scopeChanged(project() == 0 ? workspace() : 0, project()); });
    connect(this, &QWidget::customContextMenuRequested, this, [this](QPoint position) {
        auto *menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        fillMenu(*menu);
        menu->popup(viewport()->mapToGlobal(position));
    });
}

qint64 Sidebar::project() const
{
    return currentIndex().data(projectRole).toLongLong();
}

qint64 Sidebar::workspace() const
{
    return currentIndex().data(workspaceRole).toLongLong();
}

void Sidebar::rebuild()
{
    const Overview &overview = m_backend.overview();
    QStringList shown{""};
    for (const Workspace &one : overview.workspaces)
        shown << QString::number(one.id) << one.name;
    for (const Project &one : overview.projects)
        shown << QString::number(one.id) << QString::number(one.workspace) << one.name;
    if (std::exchange(m_shown, shown) == shown)
        return;

    const auto selected = m_awaited != std::pair<qint64, qint64>()
                              ? m_awaited
                              : std::pair(project() == 0 ? workspace() : 0, project());
    if (!overview.isYetToLoad(m_awaited.second))
        m_awaited = {};
    QSignalBlocker quiet(this);
    clear();
    QTreeWidgetItem *current = nullptr;
    const auto add = [&](QTreeWidgetItem *parent, const QString &name, qint64 workspace,
                         qint64 project) {
        auto *item = new QTreeWidgetItem(parent, {name});
        item->setData(0, workspaceRole, workspace);
        item->setData(0, projectRole, project);
        if (!current || selected == std::pair(project == 0 ? workspace : 0, project))
            current = item;
        return item;
    };
    add(invisibleRootItem(), tr("All quests"), 0, 0);
    QHash<qint64, QTreeWidgetItem *> parents;
    for (const Workspace &one : overview.workspaces)
        parents[one.id] = add(invisibleRootItem(), one.name, one.id, 0);
    for (const Project &one : overview.projects)
        add(parents.value(one.workspace, invisibleRootItem()), ownNameOf(one), one.workspace,
            one.id)
            ->setToolTip(0, plainTip(one.path));
    expandAll();
    quiet.unblock();
    setCurrentItem(current);
}

void Sidebar::showCounts()
{
    const Overview &overview = m_backend.overview();
    QHash<qint64, int> counts;
    for (const qint64 quest : overview.needy)
        ++counts[overview.quest(quest).project];
    for (QTreeWidgetItemIterator item(this); *item; ++item) {
        const int count = *item == topLevelItem(0)
                              ? int(overview.needy.size())
                              : counts.value((*item)->data(0, projectRole).toLongLong());
        (*item)->setData(0, needyRole, count);
        (*item)->setData(0, Qt::AccessibleDescriptionRole,
                         count > 0 ? tr("%n quest(s) need you", nullptr, count) : QString());
    }
}

void Sidebar::showReach()
{
    for (int index = 0; index < topLevelItemCount(); ++index) {
        QTreeWidgetItem *heading = topLevelItem(index);
        const HostStatus status =
            m_backend.overview().hostWith(heading->data(0, workspaceRole).toLongLong());
        if (status.host.id == 0)
            continue;
        heading->setData(0, awayRole, status.reach == Reach::Unreachable);
        heading->setData(0, Qt::AccessibleDescriptionRole, reachLabel(status.reach));
        heading->setToolTip(0, plainTip((status.host.destination + " · " + reachLabel(status.reach)
                                         + '\n' + status.problem)
                                            .trimmed()));
    }
}

void Sidebar::change(const std::function<Result<>(const Desk &)> &work)
{
    m_backend.run(this, work, [this](const Result<> &done) { m_banner.accept(done); });
}

void Sidebar::placeProject(qint64 host, const QString &folder, const QString &name,
                           const QString &workspace)
{
    change([=](const Desk &desk) { return desk.on(host).placeProject(folder, name, workspace); });
}

void Sidebar::addProject()
{
    const QTreeWidgetItem *item = currentItem();
    const qint64 host = hostOf(workspace());
    const QString into = workspace() == 0 || host != 0
                             ? QString()
                             : (item->parent() ? item->parent() : item)->text(0);
    askForFolder(host, tr("Add Project"), [this, host, into](const QString &folder) {
        change([=](const Desk &desk) {
            return withoutValue(desk.on(host).addProject(folder, {}, into));
        });
    });
}

void Sidebar::askForFolder(qint64 host, const QString &title,
                           const std::function<void(const QString &)> &take)
{
    if (host != 0)
        return askForText(
            this, title,
            tr("Its folder on %1:").arg(m_backend.overview().hostWith(idOn(host, 0)).host.name),
            "~/", take);
    auto *dialog = new QFileDialog(this, title, QDir::homePath());
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    connect(dialog, &QFileDialog::fileSelected, this, take);
    present(dialog);
}

void Sidebar::addWorkspace()
{
    askForText(this, tr("New Workspace"), tr("Name:"), {}, [this](const QString &name) {
        change([name](const Desk &desk) { return desk.addWorkspace(name); });
    });
}

void Sidebar::addProjectActions(QMenu &menu, const Project &chosen)
{
    menu.addAction(tr("Project Settings…"), this,
                   [this, chosen] { emit settingsRequested(chosen.id); });
    menu.addAction(tr("Rename Project…"), this, [this, chosen] {
        askForText(this, tr("Rename Project"), tr("Name:"), ownNameOf(chosen),
                   [this, chosen](const QString &name) {
                       placeProject(hostOf(chosen.id), chosen.path, name, {});
                   });
    });
    menu.addAction(tr("Locate Folder…"), this, [this, chosen] {
        askForFolder(hostOf(chosen.id), tr("Where Is “%1” Now?").arg(chosen.name),
                     [this, chosen](const QString &folder) {
                         change([=](const Desk &desk) {
                             return withoutValue(desk.moveProject(chosen.id, folder));
                         });
                     });
    });
    QMenu *move = menu.addMenu(tr("Move to Workspace"));
    move->menuAction()->setVisible(hostOf(chosen.id) == 0);
    for (const Workspace &other : m_backend.overview().workspaces) {
        if (hostOf(other.id) == 0)
            move->addAction(QString(other.name).replace('&', "&&"), this,
                            [this, chosen, other] {
                                placeProject(hostOf(chosen.id), chosen.path, {}, other.name);
                            })
                ->setEnabled(other.id != chosen.workspace);
    }
    menu.addAction(tr("Forget Its Conversations…"), this,
                   [this, chosen] { emit forgetRequested(chosen); });
    menu.addAction(tr("Remove Project"), this, [this, chosen] {
        change([chosen](const Desk &desk) { return desk.removeProject(chosen.id); });
    });
}

void Sidebar::fillMenu(QMenu &menu, qint64 otherwise)
{
    menu.addAction(tr("Add Project…"), this, &Sidebar::addProject);
    menu.addAction(tr("New Workspace…"), this, &Sidebar::addWorkspace);
    menu.addSeparator();
    if (const Project chosen =
            m_backend.overview().project(workspace() == 0 ? otherwise : project());
        chosen.id != 0) {
        if (project() == 0)
            menu.addAction(QString(chosen.name).replace('&', "&&"))->setEnabled(false);
        addProjectActions(menu, chosen);
    } else if (const qint64 id = workspace(); numberOf(id) != 0) {
        menu.addAction(tr("Rename Workspace…"), this, [this, id, old = currentItem()->text(0)] {
            askForText(this, tr("Rename Workspace"), tr("Name:"), old,
                       [this, id](const QString &name) {
                           change([=](const Desk &desk) { return desk.renameWorkspace(id, name); });
                       });
        });
        menu.addAction(tr("Remove Workspace"), this, [this, id] {
            change([id](const Desk &desk) { return desk.removeWorkspace(id); });
        });
    }
}

} // namespace sq
