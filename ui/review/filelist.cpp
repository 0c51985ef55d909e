#include "review/filelist.h"

#include "common/theme.h"
#include "common/widgets.h"

#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace sq {
namespace {

/// What is special about it, or an empty string.
QString tagOf(const ChangedFile &file)
{
    const QStringList opacities{QString(), FileList::tr("binary"), FileList::tr("too large"),
                                FileList::tr("unreadable"), FileList::tr("repository")};
    const QStringList statuses{QString(), FileList::tr("new"), FileList::tr("deleted"),
                               FileList::tr("renamed")};
    if (file.opacity != ChangedFile::Opacity::None)
        return opacities[int(file.opacity)];
    return file.isGenerated ? FileList::tr("generated") : statuses[int(file.status)];
}

QString shownPath(QString path)
{
    return path.replace('\n', u'␊').replace('\t', u'␉');
}

} // namespace

class FileList::Model : public QAbstractListModel
{
public:
    class Delegate : public QStyledItemDelegate
    {
    public:
        explicit Delegate(Model *model) : QStyledItemDelegate(model), m_model(model) {}

        QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &) const override
        {
            return {80, option.fontMetrics.height() + space::inset};
        }

        void paint(QPainter *painter, const QStyleOptionViewItem &option,
                   const QModelIndex &index) const override
        {
            const ChangedFile &file = m_model->files[index.row()];
            drawRowBackground(*painter, option);
            QRect line = option.rect.adjusted(space::margin, 0, -space::margin, 0);
            painter->setFont(scaled(option.font, 0.9));
            drawCounts(*painter, line, file.added, file.removed);
            drawAtEnd(*painter, line, tagOf(file), Tone::Muted);
            if (m_model->comments.contains(file.path)) {
                icon("comment", Tone::Accent)
                    .paint(painter, {line.right() - 14, line.center().y() - 6, 14, 14});
                line.setRight(line.right() - 14 - space::tight);
            }
            painter->setFont(option.font);
            drawElided(*painter, line, shownPath(file.path),
                       file.isGenerated ? Tone::Muted : Tone::Text, Qt::ElideLeft);
        }

    private:
        const Model *m_model;
    };

    using QAbstractListModel::QAbstractListModel;

    void replace(const QList<ChangedFile> &fresh)
    {
        beginResetModel();
        files = fresh;
        endResetModel();
    }

    int rowCount(const QModelIndex &parent) const override
    {
        return parent.isValid() ? 0 : int(files.size());
    }

    QVariant data(const QModelIndex &index, int role) const override
    {
        const ChangedFile &file = files[index.row()];
        if (role == Qt::DisplayRole)
            return file.path;
        if (role == Qt::ToolTipRole)
            return plainTip(file.path);
        if (role != Qt::AccessibleTextRole)
            return {};
        return QStringList{file.path, tagOf(file),
                           FileList::tr("%1 added, %2 removed").arg(file.added).arg(file.removed)}
            .join(' ');
    }

    QList<ChangedFile> files;
    QSet<QString> comments;
};

FileList::FileList() : m_model(new Model(this))
{
    setAccessibleName(tr("Changed files"));
    setModel(m_model);
    setItemDelegate(new Model::Delegate(m_model));
    setUniformItemSizes(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    flatten(this);
    connect(selectionModel(), &QItemSelectionModel::currentChanged, this, &FileList::announce);
}

void FileList::showFiles(const QList<ChangedFile> &files, const QSet<QString> &comments)
{
    m_model->comments = comments;
    viewport()->update();
    if (files == m_model->files)
        return;
    const int scrolled = verticalScrollBar()->value();
    const QString chosen = m_announced.path;
    m_model->replace(files);
    choose(chosen);
    if (current().path == chosen)
        verticalScrollBar()->setValue(scrolled);
    announce();
}

void FileList::announce()
{
    if (std::exchange(m_announced, current()) != current())
        emit fileChanged();
}

ChangedFile FileList::current() const
{
    return m_model->files.value(currentIndex().row());
}

void FileList::choose(const QString &path)
{
    const QList<ChangedFile> &files = m_model->files;
    auto found = std::ranges::find(files, path, &ChangedFile::path);
    if (found == files.end())
        found = std::ranges::find(files, ChangedFile::Opacity::None, &ChangedFile::opacity);
    setCurrentIndex(m_model->index(found == files.end() ? 0 : int(found - files.begin())));
}

void FileList::chooseNext()
{
    setCurrentIndex(m_model->index((currentIndex().row() + 1) % std::max(count(), 1)));
}

int FileList::count() const
{
    return int(m_model->files.size());
}

} // namespace sq
