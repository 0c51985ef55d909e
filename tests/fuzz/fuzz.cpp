// libFuzzer's entry for our own parsers. FUZZ_TARGET chooses: an agent's id, events or
// frontmatter. tests/fuzz/run.sh builds and runs it.

#include "agents/registry.h"
#include "digest/window.h"
#include "document/frontmatter.h"
#include "document/markdown.h"
#include "net/eventstream.h"
#include "transcript/meter.h"
#include "writer/builtin.h"

#include <QTemporaryFile>

namespace {

using namespace sq;

void readTranscript(const QByteArray &bytes, const Format &format)
{
    static QTemporaryFile file;
    if ((!file.isOpen() && !file.open()) || !file.resize(0) || file.write(bytes) < 0
        || !file.flush())
        std::abort();
    advanceMeter({}, file.fileName(), format);
    const Result<SessionFile> session = findConversation(file.fileName());
    if (!session)
        return;
    if (const Result<Conversation> conversation = readForFacts(*session)) {
        Redactor redactor{OwnSecrets()};
        const Facts facts = gatherFacts(*conversation, "/nowhere", "focus", redactor);
        const Carry carry = carryOf(facts);
        for (const Form form : {Form::Document, Form::Note}) {
            const auto draft = [&](int generosity) {
                return recordOn({facts, carry, Budget(generosity), form});
            };
            if (const QString text = fitted(form, 3000, draft);
                text.size() > 3000 || !text.isValidUtf16())
                std::abort();
        }
        if (!renderWindow(*conversation, redactor, 2000).isValidUtf16())
            std::abort();
    }
}

void readEvents(const QByteArray &bytes)
{
    EventStream split;
    const QByteArrayList first = split.feed(bytes.left(bytes.size() / 2));
    if (first + split.feed(bytes.mid(bytes.size() / 2)) != EventStream().feed(bytes))
        std::abort();
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const QString target = qEnvironmentVariable("FUZZ_TARGET");
    const QByteArray bytes(reinterpret_cast<const char *>(data), qsizetype(size));
    if (const Result<const Agent *> agent = findAgent(target))
        readTranscript(bytes, (*agent)->format());
    else if (target == "events")
        readEvents(bytes);
    else if (const Result<Frontmatter> document = Frontmatter::parse(QString::fromUtf8(bytes)))
        markdown::outlineOf(document->body).toCarry();
    return 0;
}
