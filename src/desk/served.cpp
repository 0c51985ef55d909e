#include "desk/served.h"

#include "base/text.h"
#include "desk/wired.h"

namespace sq {
namespace {

struct Request
{
    const Desk &desk;
    Wire wire;
    QJsonArray arguments;
    const Progress &progress;

    /// As Desk::ask() has written it.
    template <typename Argument>
    void take(Argument &argument)
    {
        if constexpr (std::is_same_v<Argument, Progress>)
            argument = progress;
        else if constexpr (std::is_same_v<Argument, qint64>)
            argument = wire.readId(arguments.takeAt(0));
        else if constexpr (!std::is_same_v<Argument, IndexProgress>)
            wire.read(arguments.takeAt(0), argument);
    }

    template <typename T, typename... Parameters>
    Result<QJsonValue> answer(Result<T> (Desk::*method)(Parameters...) const)
    {
        std::tuple<std::remove_cvref_t<Parameters>...> values;
        std::apply([&](auto &...value) { (take(value), ...); }, values);
        TRY(wire.check());
        const Result<T> result =
            std::apply([&](auto &...value) { return (desk.*method)(value...); }, values);
        if (!result)
            return std::unexpected(result.error());
        if constexpr (std::is_void_v<T>)
            return QJsonValue();
        else
            return wire.write(*result);
    }
};

template <auto Method>
Result<QJsonValue> answerWith(Request &request)
{
    return request.answer(Method);
}

#define SERVED(method) {#method, answerWith<&Desk::method>}

/// Their names, and the order of their parameters, are a contract between releases.
constexpr std::pair<const char *, Result<QJsonValue> (*)(Request &)> served[] = {
    SERVED(accounts),
    SERVED(activate),
    SERVED(addProject),
    SERVED(adoptSession),
    SERVED(advanceWork),
    SERVED(agentChoices),
    SERVED(approveSeats),
    SERVED(arrivalOf),
    SERVED(askAgent),
    SERVED(awaitChange),
    SERVED(awaitSetUp),
    SERVED(branchesIn),
    SERVED(carriedTo),
    SERVED(chainOf),
    SERVED(changesOf),
    SERVED(checkCanPull),
    SERVED(checkDraft),
    SERVED(checkFolderOf),
    SERVED(closeConsole),
    SERVED(comments),
    SERVED(commit),
    SERVED(complete),
    SERVED(consolesOf),
    SERVED(conversation),
    SERVED(createPullRequest),
    SERVED(cycle),
    SERVED(deleteJournal),
    SERVED(deleteQuest),
    SERVED(diffOf),
    SERVED(dismiss),
    SERVED(documentOf),
    SERVED(draftHandoff),
    SERVED(draftOf),
    SERVED(draftPullRequest),
    SERVED(dropCargo),
    SERVED(examineTools),
    SERVED(exportedText),
    SERVED(fallbacksFor),
    SERVED(filesHolding),
    SERVED(findDocuments),
    SERVED(findProject),
    SERVED(folderOfPlace),
    SERVED(forget),
    SERVED(forgotten),
    SERVED(gitStateOf),
    SERVED(handoff),
    SERVED(handoffs),
    SERVED(hasAgent),
    SERVED(history),
    SERVED(includedFiles),
    SERVED(journal),
    SERVED(journalEntry),
    SERVED(keepAsJournal),
    SERVED(markRead),
    SERVED(moveProject),
    SERVED(moveToBacklog),
    SERVED(openIssuesOf),
    SERVED(openShell),
    SERVED(passages),
    SERVED(placeProject),
    SERVED(planRemoval),
    SERVED(primer),
    SERVED(projectLike),
    SERVED(projects),
    SERVED(prospectOf),
    SERVED(quest),
    SERVED(quests),
    SERVED(readCargo),
    SERVED(recallAfresh),
    SERVED(recallUnlessOff),
    SERVED(receive),
    SERVED(reconcile),
    SERVED(recordDeparture),
    SERVED(recordsOf),
    SERVED(refreshPullRequest),
    SERVED(removalIfMerged),
    SERVED(removeProject),
    SERVED(removeWorktrees),
    SERVED(resend),
    SERVED(restore),
    SERVED(resume),
    SERVED(resumeSession),
    SERVED(retire),
    SERVED(retireMatching),
    SERVED(rowsHolding),
    SERVED(runProject),
    SERVED(saveComment),
    SERVED(saveDraftWith),
    SERVED(saveIncludedFiles),
    SERVED(saveProjectSettings),
    SERVED(say),
    SERVED(scrollback),
    SERVED(seatsInUse),
    SERVED(sendComments),
    SERVED(sendHandoff),
    SERVED(setUpWorktree),
    SERVED(settingsOf),
    SERVED(sourceWorkOf),
    SERVED(start),
    SERVED(startWithoutSetUp),
    SERVED(statusOfWork),
    SERVED(stop),
    SERVED(stowWorkOf),
    SERVED(successorOf),
    SERVED(supervisors),
    SERVED(textOf),
    SERVED(unapprovedSeats),
    SERVED(undoComplete),
    SERVED(unforget),
    SERVED(viewOf),
    SERVED(why),
    SERVED(withFields),
    SERVED(withdraw),
    SERVED(writeCargo),
    SERVED(writeJournal),
    SERVED(writeJournalFrom),
    SERVED(writeLatestNote),
    SERVED(writeNote),
};

} // namespace

Result<QJsonValue> answerCall(const Desk &desk, const Home &home, const QString &name,
                              const QJsonArray &arguments, const Progress &progress)
{
    Request request{desk, Wire(home), arguments, progress};
    for (const auto &[known, answer] : served) {
        if (name == QLatin1String(known))
            return answer(request);
    }
    return fail(Tr::tr("sidequest-cli here is version %1, which cannot do “%2”. Upgrade it.")
                    .arg(SIDEQUEST_VERSION, oneLine(name, 40)));
}

} // namespace sq
