#pragma once

#include "desk/views.h"

#include <QListView>

namespace sq {

/// The changed files, with their counts.
class FileList : public QListView
{
    Q_OBJECT

public:
    FileList();

    /// The current file stays if it is among them. `comments` are the paths that have one.
    void showFiles(const QList<ChangedFile> &files, const QSet<QString> &comments);
    /// Its path is empty if there is none.
    ChangedFile current() const;
    /// That file, or else the first that has lines to show.
    void choose(const QString &path);
    /// After the last comes the first.
    void chooseNext();
    int count() const;

signals:
    /// It is another file, or the same one changed.
    void fileChanged();

private:
    class Model;
    void announce();

    Model *m_model;
    ChangedFile m_announced;
};

} // namespace sq
