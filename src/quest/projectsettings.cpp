#include "quest/projectsettings.h"

#include "agents/registry.h"
#include "quest/branchname.h"
#include "quest/draft.h"

namespace sq {

Quest withDefaults(Quest quest, const ProjectSettings &settings)
{
    const QuestType implied = settings.base.isEmpty() ? quest.type : QuestType::Worktree;
    quest.type = fromName<QuestType>(settings.type).value_or(implied);
    if (quest.type == QuestType::Worktree && !settings.base.isEmpty())
        quest.base = settings.base;
    if (settings.agent.isEmpty())
        return quest;
    return withAgent(quest, {settings.agent, settings.account, settings.model, settings.effort});
}

Result<> saveProjectSettings(const Context &context, ProjectSettings settings)
{
    for (QString *text : {&settings.setUp, &settings.run, &settings.branchPattern, &settings.base})
        *text = text->replace("\r\n", "\n").trimmed();
    const Project project = TRY(context.store.get<Project>(settings.id));
    const ProjectSettings before = TRY(context.store.findOrNew<ProjectSettings>(settings.id));
    if (settings.setUpSeconds < 1)
        return fail(Tr::tr("The set-up command needs a time limit of a second or more."));
    if (!settings.branchPattern.isEmpty())
        TRY(checkBranchPattern(settings.branchPattern));
    if (settings.type == nameOf(QuestType::Checkout) && !settings.base.isEmpty())
        return fail(Tr::tr("A checkout quest takes no base branch."));
    if (!settings.base.isEmpty() && settings.base != before.base)
        TRY(Repository(project.path).resolve(settings.base));

    const bool choosesMore = !(settings.account + settings.model + settings.effort).isEmpty();
    if (settings.agent.isEmpty() && choosesMore)
        settings.agent = agentIds().first();
    if (!settings.agent.isEmpty())
        TRY(checkAgentChoices(context, withDefaults({}, settings)));
    return context.store.save(settings);
}

} // namespace sq
