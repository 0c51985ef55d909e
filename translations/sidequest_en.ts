<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="en">
<context>
    <name>sq::ChangesTab</name>
    <message numerus="yes">
        <source>Send %n Comment(s)</source>
        <translation>
            <numerusform>Send %n Comment</numerusform>
            <numerusform>Send %n Comments</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Send %n Comment(s) to the Agent</source>
        <translation>
            <numerusform>Send %n Comment to the Agent</numerusform>
            <numerusform>Send %n Comments to the Agent</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Found in %Ln file(s). Enter goes to the next place.</source>
        <translation>
            <numerusform>Found in %Ln file. Enter goes to the next place.</numerusform>
            <numerusform>Found in %Ln files. Enter goes to the next place.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>sq::CommitDialog</name>
    <message numerus="yes">
        <source>%Ln file(s) will be committed on %1:</source>
        <translation>
            <numerusform>%Ln file will be committed on %1:</numerusform>
            <numerusform>%Ln files will be committed on %1:</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>sq::DiffView</name>
    <message numerus="yes">
        <source>%Ln unchanged line(s)</source>
        <translation>
            <numerusform>%Ln unchanged line</numerusform>
            <numerusform>%Ln unchanged lines</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>sq::FindBar</name>
    <message numerus="yes">
        <source>%n match(es)</source>
        <translation>
            <numerusform>%n match</numerusform>
            <numerusform>%n matches</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>sq::FinishActions</name>
    <message numerus="yes">
        <source>%n commit(s) of %1. Nothing is pushed.</source>
        <translation>
            <numerusform>%n commit of %1. Nothing is pushed.</numerusform>
            <numerusform>%n commits of %1. Nothing is pushed.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>sq::IndexLine</name>
    <message numerus="yes">
        <source>%n session(s) indexed, in %1</source>
        <translation>
            <numerusform>%n session indexed, in %1</numerusform>
            <numerusform>%n sessions indexed, in %1</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n could not be read</source>
        <translation>
            <numerusform>%n could not be read</numerusform>
            <numerusform>%n could not be read</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>sq::MainWindow</name>
    <message numerus="yes">
        <source>Imported %n session(s). Right-click one to hand it off.</source>
        <translation>
            <numerusform>Imported %n session. Right-click one to hand it off.</numerusform>
            <numerusform>Imported %n sessions. Right-click one to hand it off.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>sq::QuestActions</name>
    <message numerus="yes">
        <source>Move %n Quest(s) to Backlog</source>
        <translation>
            <numerusform>Move %n Quest to Backlog</numerusform>
            <numerusform>Move %n Quests to Backlog</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Complete %n Quest(s)</source>
        <translation>
            <numerusform>Complete %n Quest</numerusform>
            <numerusform>Complete %n Quests</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Restore %n Quest(s)</source>
        <translation>
            <numerusform>Restore %n Quest</numerusform>
            <numerusform>Restore %n Quests</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Delete %n Quest(s)</source>
        <translation>
            <numerusform>Delete %n Quest</numerusform>
            <numerusform>Delete %n Quests</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>sq::QuestBatch</name>
    <message numerus="yes">
        <source>Remove the worktree(s) of %n merged quest(s)?</source>
        <translation>
            <numerusform>Remove the worktree of %n merged quest?</numerusform>
            <numerusform>Remove the worktrees of %n merged quests?</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Removed %n worktree(s).</source>
        <translation>
            <numerusform>Removed %n worktree.</numerusform>
            <numerusform>Removed %n worktrees.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>sq::QuestDialog</name>
    <message numerus="yes">
        <source>The source quest has uncommitted changes in %n file(s), which would stay behind.</source>
        <translation>
            <numerusform>The source quest has uncommitted changes in %n file, which would stay behind.</numerusform>
            <numerusform>The source quest has uncommitted changes in %n files, which would stay behind.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>sq::SessionPicker</name>
    <message numerus="yes">
        <source>%n file(s) could not be read, and will be skipped.</source>
        <translation>
            <numerusform>%n file could not be read, and will be skipped.</numerusform>
            <numerusform>%n files could not be read, and will be skipped.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>sq::SessionRow</name>
    <message numerus="yes">
        <source>%n turn(s)</source>
        <translation>
            <numerusform>%n turn</numerusform>
            <numerusform>%n turns</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>sq::Sidebar</name>
    <message numerus="yes">
        <source>%n quest(s) need you</source>
        <translation>
            <numerusform>%n quest needs you</numerusform>
            <numerusform>%n quests need you</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>sq::TargetPage</name>
    <message numerus="yes">
        <source>%n issue(s)</source>
        <translation>
            <numerusform>%n issue</numerusform>
            <numerusform>%n issues</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>sq::Tr</name>
    <message numerus="yes">
        <source>%1 did not finish within %n second(s).</source>
        <translation>
            <numerusform>%1 did not finish within %n second.</numerusform>
            <numerusform>%1 did not finish within %n seconds.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 sent nothing for %n second(s).</source>
        <translation>
            <numerusform>%1 sent nothing for %n second.</numerusform>
            <numerusform>%1 sent nothing for %n seconds.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>GitHub&apos;s rate limit asks for a pause of %n second(s).</source>
        <translation>
            <numerusform>GitHub&apos;s rate limit asks for a pause of %n second.</numerusform>
            <numerusform>GitHub&apos;s rate limit asks for a pause of %n seconds.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>it has uncommitted changes in %n file(s), such as %1</source>
        <translation>
            <numerusform>it has uncommitted changes in %n file, such as %1</numerusform>
            <numerusform>it has uncommitted changes in %n files, such as %1</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The branch %1 stays, with its %n unmerged commit(s).</source>
        <translation>
            <numerusform>The branch %1 stays, with its %n unmerged commit.</numerusform>
            <numerusform>The branch %1 stays, with its %n unmerged commits.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The cap of %n automatic handoff(s) an hour is reached.</source>
        <translation>
            <numerusform>The cap of %n automatic handoff an hour is reached.</numerusform>
            <numerusform>The cap of %n automatic handoffs an hour is reached.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Skipped %n damaged or overlong line(s) of the transcript.</source>
        <translation>
            <numerusform>Skipped %n damaged or overlong line of the transcript.</numerusform>
            <numerusform>Skipped %n damaged or overlong lines of the transcript.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n secret(s) removed.</source>
        <translation>
            <numerusform>%n secret removed.</numerusform>
            <numerusform>%n secrets removed.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n secret(s) removed (%1).</source>
        <translation>
            <numerusform>%n secret removed (%1).</numerusform>
            <numerusform>%n secrets removed (%1).</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n worktree(s) repaired.</source>
        <translation>
            <numerusform>%n worktree repaired.</numerusform>
            <numerusform>%n worktrees repaired.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n conversation(s) whose transcript had been deleted could not be rebuilt: %1.</source>
        <translation>
            <numerusform>%n conversation whose transcript had been deleted could not be rebuilt: %1.</numerusform>
            <numerusform>%n conversations whose transcripts had been deleted could not be rebuilt: %1.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n conversation(s) whose transcript has been deleted will go for good.</source>
        <translation>
            <numerusform>%n conversation whose transcript has been deleted will go for good.</numerusform>
            <numerusform>%n conversations whose transcripts have been deleted will go for good.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Skipped %n session(s) that could not be read; “sidequest-cli index” tells why.</source>
        <translation>
            <numerusform>Skipped %n session that could not be read; “sidequest-cli index” tells why.</numerusform>
            <numerusform>Skipped %n sessions that could not be read; “sidequest-cli index” tells why.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n session(s) indexed, in %1</source>
        <translation>
            <numerusform>%n session indexed, in %1</numerusform>
            <numerusform>%n sessions indexed, in %1</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n not committed</source>
        <translation>
            <numerusform>%n not committed</numerusform>
            <numerusform>%n not committed</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n behind %1</source>
        <translation>
            <numerusform>%n behind %1</numerusform>
            <numerusform>%n behind %1</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Merged %n commit(s) of %1 into the quest.</source>
        <translation>
            <numerusform>Merged %n commit of %1 into the quest.</numerusform>
            <numerusform>Merged %n commits of %1 into the quest.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Nor were %n more.</source>
        <translation>
            <numerusform>Nor was %n more.</numerusform>
            <numerusform>Nor were %n more.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Removed the worktree(s) of %n quest(s): %1.</source>
        <translation>
            <numerusform>Removed the worktree of %n quest: %1.</numerusform>
            <numerusform>Removed the worktrees of %n quests: %1.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Removed %n old handoff(s), %1: %2.</source>
        <translation>
            <numerusform>Removed %n old handoff, %1: %2.</numerusform>
            <numerusform>Removed %n old handoffs, %1: %2.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n file(s)</source>
        <translation>
            <numerusform>%n file</numerusform>
            <numerusform>%n files</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>sq::Welcome</name>
    <message numerus="yes">
        <source>Found %n session(s) of your agents.</source>
        <translation>
            <numerusform>Found %n session of your agents.</numerusform>
            <numerusform>Found %n sessions of your agents.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>sq::WorkBar</name>
    <message numerus="yes">
        <source>%Ln file(s)</source>
        <translation>
            <numerusform>%Ln file</numerusform>
            <numerusform>%Ln files</numerusform>
        </translation>
    </message>
</context>
</TS>
