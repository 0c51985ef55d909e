<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="en">
<context>
    <name>sq::ChangesTab</name>
    <message numerus="yes">
        <source>%n file(s) changed</source>
        <translation>
            <numerusform>%n file changed</numerusform>
            <numerusform>%n files changed</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>sq::ConversationDialog</name>
    <message numerus="yes">
        <source>%n message(s).</source>
        <translation>
            <numerusform>%n message.</numerusform>
            <numerusform>%n messages.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n match(es).</source>
        <translation>
            <numerusform>%n match.</numerusform>
            <numerusform>%n matches.</numerusform>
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
    <name>sq::SearchDialog</name>
    <message numerus="yes">
        <source>%n result(s)</source>
        <translation>
            <numerusform>%n result</numerusform>
            <numerusform>%n results</numerusform>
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
        <source>Removed %n old handoff(s).</source>
        <translation>
            <numerusform>Removed %n old handoff.</numerusform>
            <numerusform>Removed %n old handoffs.</numerusform>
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
        <source>%n more file(s) are not shown.</source>
        <translation>
            <numerusform>%n more file is not shown.</numerusform>
            <numerusform>%n more files are not shown.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n worktree(s) repaired.</source>
        <translation>
            <numerusform>%n worktree repaired.</numerusform>
            <numerusform>%n worktrees repaired.</numerusform>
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
    <message numerus="yes">
        <source>Import %n Recent</source>
        <translation>
            <numerusform>Import %n Recent</numerusform>
            <numerusform>Import %n Recent</numerusform>
        </translation>
    </message>
</context>
</TS>
