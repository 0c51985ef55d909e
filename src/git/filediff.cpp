#include "git/filediff.h"

#include "base/files.h"
#include "base/text.h"
#include "git/worddiff.h"

#include <QTemporaryDir>

namespace sq {
namespace {

using Kind = ShownLine::Kind;

constexpr qsizetype mostLines = 400'000;
constexpr qsizetype longestLine = 5000;

QString whyOpaque(const ChangedFile &file)
{
    const QString size = sizeText(file.size, 0);
    switch (file.opacity) {
    case ChangedFile::Opacity::Binary:
        return file.status == FileStatus::Deleted ? Tr::tr("A binary file, which was deleted.")
                                                  : Tr::tr("A binary file of %1.").arg(size);
    case ChangedFile::Opacity::Huge:
        return Tr::tr("Not read: it has %1.").arg(size);
    case ChangedFile::Opacity::Unreadable:
        return Tr::tr("The file cannot be read.");
    case ChangedFile::Opacity::Repository:
        return Tr::tr("A repository of its own.");
    case ChangedFile::Opacity::None:
        break;
    }
    return {};
}

/// From an index that has only this file, as it was. So git applies its filters and line ends, and
/// the name is on no command line.
Result<QByteArray> patchOf(const Repository &tree, const ChangedFile &file)
{
    const QTemporaryDir folder;
    if (!folder.isValid())
        return fail(Tr::tr("Could not write %1: %2.").arg(folder.path(), folder.errorString()));
    const Repository scratch = tree.withIndex(folder.filePath("index"));
    const QStringList plain{
        "-c", "core.splitIndex=false",     "-c", "core.ignoreStat=false",
        "-c", "core.sparseCheckout=false", "-c", "diff.suppressBlankEmpty=false",
        "-c", "core.hooksPath=/dev/null"};
    const QByteArray before =
        file.before.isEmpty()
            ? "100644 " + TRY(scratch.run({"hash-object", "-w", "--stdin"})).trimmed()
            : file.before;
    TRY(scratch.run(plain + QStringList{"update-index", "-z", "--index-info"},
                    before + '\t' + file.name + '\0'));
    return scratch.run(plain + QStringList{"diff-files", "--patch", "--unified=100000000"}, {},
                       40 * megabyte);
}

/// Takes in the lines of a patch of one file.
class PatchReader
{
public:
    void read(QByteArrayView line);
    FileDiff finish(const ChangedFile &file);

private:
    void add(Kind kind, QByteArrayView text);

    FileDiff m_diff;
    bool m_isInHunk = false;
    int m_old = 0;
    int m_new = 0;
    QStringList m_modes;
    bool m_isCut = false;
    bool m_hasLongLine = false;
    QSet<Kind> m_withReturn;
    QSet<Kind> m_withoutEnd;
};

void PatchReader::add(Kind kind, QByteArrayView text)
{
    m_isCut = m_diff.lines.size() == mostLines;
    if (m_isCut)
        return;
    if (text.endsWith('\r')) {
        text.chop(1);
        m_withReturn << kind;
    }
    QString shown = QString::fromUtf8(text.first(std::min(text.size(), 4 * longestLine)));
    if (shown.size() > longestLine) {
        m_hasLongLine = true;
        shown = shown.first(longestLine) + "…";
    }
    m_diff.lines << ShownLine{kind, kind == Kind::Added ? 0 : ++m_old,
                              kind == Kind::Removed ? 0 : ++m_new, shown};
}

void PatchReader::read(QByteArrayView line)
{
    if (line.startsWith("diff ") || line.startsWith("@@"))
        m_isInHunk = line.startsWith("@@");
    else if (line.startsWith("old mode ") || line.startsWith("new mode "))
        m_modes << QString::fromLatin1(line.last(3));
    else if (!m_isInHunk || line.isEmpty())
        return;
    else if (line.startsWith('\\'))
        m_withoutEnd << m_diff.lines.value(m_diff.lines.size() - 1).kind;
    else if (line.startsWith(' '))
        add(Kind::Same, line.sliced(1));
    else
        add(line.startsWith('+') ? Kind::Added : Kind::Removed, line.sliced(1));
}

FileDiff PatchReader::finish(const ChangedFile &file)
{
    QStringList remarks;
    if (file.status == FileStatus::Renamed)
        remarks << Tr::tr("Renamed from %1.").arg(file.oldPath);
    if (m_modes.size() == 2 && !file.before.isEmpty())
        remarks << Tr::tr("Its mode went from %1 to %2.").arg(m_modes[0], m_modes[1]);
    const auto differ = [&](const QSet<Kind> &kinds) {
        return file.added > 0 && file.removed > 0 && !kinds.contains(Kind::Same)
               && kinds.contains(Kind::Added) != kinds.contains(Kind::Removed);
    };
    if (differ(m_withReturn))
        remarks << Tr::tr("Its line ends have changed.");
    if (differ(m_withoutEnd))
        remarks << (m_withoutEnd.contains(Kind::Added) ? Tr::tr("It no longer ends in a new line.")
                                                       : Tr::tr("It now ends in a new line."));
    if (m_hasLongLine)
        remarks << Tr::tr("Lines are cut after %L1 characters.").arg(longestLine);
    if (m_isCut)
        remarks << Tr::tr("Only the first %L1 lines are shown.").arg(mostLines);
    if (m_diff.lines.isEmpty() && remarks.isEmpty())
        remarks << (file.size == 0 ? Tr::tr("An empty file.") : Tr::tr("No line has changed."));
    m_diff.remark = remarks.join(' ');
    markChangedWords(m_diff.lines);
    return m_diff;
}

} // namespace

qsizetype FileDiff::find(int number, bool isRemoved, const QString &text) const
{
    qsizetype nearest = -1;
    int distance = std::numeric_limits<int>::max();
    for (qsizetype index = 0; index < lines.size(); ++index) {
        const ShownLine &line = lines[index];
        const int off = std::abs((isRemoved ? line.oldNumber : line.newNumber) - number);
        if (off < distance && (line.kind == Kind::Removed) == isRemoved && line.text == text) {
            nearest = index;
            distance = off;
        }
    }
    return nearest;
}

Result<FileDiff> diffOf(const Repository &top, const ChangedFile &file)
{
    if (file.opacity != ChangedFile::Opacity::None)
        return FileDiff{.remark = whyOpaque(file)};
    const QByteArray patch = TRY(patchOf(top.at(top.directory() + '/' + file.submodule), file));
    PatchReader reader;
    for (qsizetype start = 0, end = 0; (end = patch.indexOf('\n', start)) >= 0; start = end + 1)
        reader.read(QByteArrayView(patch).sliced(start, end - start));
    return reader.finish(file);
}

} // namespace sq
