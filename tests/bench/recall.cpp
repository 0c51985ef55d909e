#include "bench/bench.h"
#include "store/recallindex.h"

#include <QDir>
#include <QRandomGenerator>

#include <unistd.h>

namespace sq::bench {

using namespace test;

namespace {

/// Writes sessions with the proportions of real ones: 2 MB each, in records of 3 KB, of which 1.5%
/// is messages, commands and paths. Words are drawn by Zipf's law from those of the manual, and
/// from names, ids and paths that are made up of them.
class Corpus
{
public:
    explicit Corpus(const Sandbox &box) : m_box(box)
    {
        QHash<QString, int> counts;
        for (const QFileInfo &page : QDir(sourcePath("docs")).entryInfoList({"*.md"})) {
            for (const QString &word :
                 textOf(page.filePath())
                     .split(QRegularExpression("[^A-Za-z]+"), Qt::SkipEmptyParts))
                ++counts[word];
        }
        m_words = counts.keys();
        std::ranges::sort(m_words, {},
                          [&](const QString &word) { return std::pair(-counts[word], word); });
        for (int number = 0; number < 20'000; ++number)
            m_words << madeUp();
        while (m_output.size() < 200'000)
            m_output += prose(12) + '\n';
    }

    /// Adds sessions until there are so many bytes.
    void growTo(qint64 bytes)
    {
        while (m_bytes < bytes)
            writeSession(std::min<qint64>(m_random.bounded(50'000, 4'000'000), bytes - m_bytes));
        ::sync(); // Or the disk would still be busy while the times are taken.
    }

    QStringList files;
    QStringList phrases; ///< The first four words of some requests.
    qint64 textBytes = 0;

private:
    QString word()
    {
        const double rank =
            std::pow(double(m_words.size()), std::pow(m_random.generateDouble(), 1.5));
        return m_words.at(qsizetype(rank) - 1);
    }
    QString madeUp()
    {
        const QString first = m_words.at(m_random.bounded(2000));
        const QString second = m_words.at(m_random.bounded(2000));
        switch (m_random.bounded(20)) {
        case 0:
            return QString::number(m_random.generate64(), 16).left(m_random.bounded(7, 13));
        case 1:
            return first + '-' + QString::number(m_random.bounded(1000));
        default:
            return first + QStringList{"_", "/", ".", "-", ""}.at(m_random.bounded(5)) + second;
        }
    }
    QString prose(int count)
    {
        QStringList words;
        while (words.size() < count)
            words << word();
        return words.join(' ') + '.';
    }
    QString said(const QString &text)
    {
        textBytes += text.size();
        return text;
    }
    QString output() { return m_output.mid(m_random.bounded(190'000), m_random.bounded(11'000)); }

    void writeTurn(SessionWriter &session, const QString &folder)
    {
        const QString request = prose(m_random.bounded(10) == 0 ? 500 : m_random.bounded(4, 40));
        if (phrases.size() < 9)
            phrases << request.section(' ', 0, 3);
        session.user(said(request));
        for (int step = 0; step < 5; ++step) {
            const QString file = folder + "/src/" + m_words.at(m_random.bounded(500, 560)) + ".go";
            const QString content = output();
            session.tool("Read", {{"file_path", said(file)}}, content, false,
                         {{"content", content}});
            session.shell(said("grep -rn " + prose(m_random.bounded(1, 25))), output());
            session.agent(said(prose(step < 4 ? m_random.bounded(5, 25) : m_random.bounded(200))));
            session.raw(R"({"type":"progress","data":")" + output().replace('\n', ' ').toUtf8()
                        + "\"}\n");
        }
    }
    void writeSession(qint64 bytes)
    {
        const QString project = QString("project%1").arg(files.size() % 10);
        files << m_box.path(
            QString("home/.claude/projects/%1/%2.jsonl").arg(project).arg(files.size()));
        SessionWriter session(files.last(), m_box.path(project));
        while (session.size() < bytes)
            writeTurn(session, "/home/user/" + project);
        m_bytes += session.size();
    }

    const Sandbox &m_box;
    QRandomGenerator m_random{1};
    QStringList m_words;
    QString m_output;
    qint64 m_bytes = 0;
};

} // namespace

void recall()
{
    constexpr qint64 size = 1000 * megabyte;
    const Sandbox box;
    const QString cli = builtProgram("sidequest-cli");
    const QString index = RecallIndex::folderIn(box.installation().home);
    const auto firstIndex = [&] {
        QDir(index).removeRecursively();
        return spawn({cli, "recall", "anything"});
    };
    // The median over the searches, each of which has its own median.
    const auto timeOfEach = [](const QStringList &searches,
                               const std::function<QStringList(const QString &)> &command) {
        std::vector<double> times;
        for (const QString &words : searches)
            times.push_back(timeOf([&] { spawnQuickly(command(words)); }));
        std::ranges::sort(times);
        return times[times.size() / 2];
    };
    const auto recalling = [&](const QStringList &searches) {
        return timeOfEach(searches,
                          [&](const QString &words) { return QStringList{cli, "recall", words}; });
    };

    Corpus corpus(box);
    corpus.growTo(size / 10);
    const double firstOfTenth = timeOf(firstIndex, 5);
    const double recallOfTenth = recalling(corpus.phrases);
    corpus.growTo(size);
    std::printf("recall: %lld sessions, of which %.2f%% is text\n", corpus.files.size(),
                100.0 * double(corpus.textBytes) / size);

    const double first = timeOf(firstIndex, 5);
    reportRatio("first index of 1 GB / wc -l", first,
                timeOf([&] { spawn(QStringList{"wc", "-l"} + corpus.files); }), 15);
    report("first index of 1 GB, peak memory", firstIndex(), " MiB", 150);
    reportRatio("first index of 1 GB / 100 MB", first, firstOfTenth, 12);
    report("the index, of the transcripts' size", 100.0 * double(folderSize(index)) / size, "%",
           10);
    reportRatio("recall in 1 GB / 100 MB", recalling(corpus.phrases), recallOfTenth, 12);

    const double version = timeOf([&] { spawnQuickly({cli, "--version"}); }, 21);
    const std::pair<QString, QStringList> kinds[] = {
        {"four words", corpus.phrases},
        {"a word", {"keychain", "worktree", "transcript"}},
        {"a letter or two", {"q", "of", "th"}}};
    for (const auto &[kind, searches] : kinds) {
        const double time = recalling(searches);
        const double scanning = timeOfEach(searches, [&](const QString &words) {
            return QStringList{"rg", "-iF", words} + corpus.files;
        });
        reportRatio("recall of " + kind + " / --version", time, version, 3);
        reportRatio("recall of " + kind + " / rg -i", time, scanning, 0.2);
    }
    keystrokes({corpus.phrases.first(), "keychain timeout", "src/worktree", "缓存", "qzx"});
}

} // namespace sq::bench
