#include "agents/headless.h"

#include "base/text.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace sq {

Result<Finished> HeadlessModel::follow(Command command, const Question &question,
                                       const std::function<void(const QJsonValue &)> &onEvent)
{
    QByteArray pending;
    command.timeoutSeconds = 900;
    command.cancel = question.cancel;
    command.onOutput = [&](const QByteArray &bytes) {
        QByteArrayList lines = (pending + bytes).split('\n');
        pending = lines.takeLast();
        for (const QByteArray &line : lines)
            onEvent(QJsonDocument::fromJson(line).object());
    };
    Result<Finished> finished = run(command);
    command.onOutput("\n");
    return finished;
}

std::unexpected<Error> HeadlessModel::failure(const Finished &finished, const QString &said) const
{
    static const QRegularExpression tooLong(
        "too long|context[ _](window|length)|exceeds the maximum");
    const QString reason = oneLine(said.isEmpty() ? finished.errors : said, 300);
    return fail(Tr::tr("%1 could not write the summary (exit code %2): %3")
                    .arg(m_name, QString::number(finished.exitCode), reason),
                reason.contains(tooLong) ? Error::Kind::TooLong : Error::Kind::Failed);
}

Result<ModelAnswer> HeadlessModel::answerOf(const Stream &stream, const QStringList &complete,
                                            const QString &model)
{
    if (stream.text.size() > longestAnswer)
        return fail(Tr::tr("The model's answer is larger than the limit of 1 MB."));
    TRY(checkComplete(stream, complete));
    return ModelAnswer{stream.text, model};
}

} // namespace sq
