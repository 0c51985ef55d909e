#include "digest/cues.h"

#include "base/pattern.h"

#include <array>
#include <mutex>
#include <optional>

namespace sq::cues {
namespace {

/// An apostrophe stands for either kind, or none.
struct Wording
{
    std::string_view wanted;
    std::string_view unless;
};

constexpr std::array<Wording, size_t(Cue::Count)> wordings{
    {
        // Filler
        {R"(^(?:(?:ok(?:ay)?|k|y|yes|yeah|yep|yup|sure|fine|good|great|nice|cool|perfect|excellent|awesome|right|alright|all right|thanks?|thank you|thx|ty|please|lgtm|looks|sounds|makes sense|got it|go|going|on|ahead|for it|keep|carry|continue|proceed|resume|next|one|step|do it|do that|and|then|now|so far|to me|that's|hi|hello|hey|好的?|继续|可以|谢谢|你好|嗯|行)[\s,.!;:，。！👍-]*)+$)"},
        // YesOrNo
        {R"(^(?:ok(?:ay)?\W+)?(?:y|yes|yeah?|yep|yup|sure|no|nope|nah|go ahead|do it|please do)(?:$|[\s,.!])|^(?:是的?|好的?|可以|对|不用?)(?:$|[，。！]))",
         R"(^no (?:idea|clue|one|matter|errors?|change)\b)"},
        // Rule
        {R"((?:^|[:;—] |, (?:and|but) )(?:(?:also|and|but|please|oh|ok|btw|note|remember|important|no|again|whatever you do)[,:]? )*(?:never|always|do not|don't|avoid|only (?:ever|use|touch|edit|change)|leave \S+(?: \S+){0,6} (?:alone|untouched|as (?:it )?is)|stay (?:away from|out of)|no new|hands off|keep \S+(?: \S+){0,5} (?:unchanged|intact|untouched|as (?:it )?is))\b)"
         R"(|^going forward\b|\b(?:from now on|under no circumstances|on no account|(?:you|we) (?:must|should) (?:never|always)|you must(?: not|n't)|(?:is|are) off[- ]limits|(?:must|has to|have to) (?:stay|remain)|must (?:not|never) (?:change|be (?:changed|touched|modified|edited|committed|pushed|deleted|used)))\b)"
         R"(|(?:^|[，：；])(?:请|千万|永远|绝对|以后)*(?:不要|不许|不准|不得|禁止|别[动改用碰]|务必|始终|只能用)|从现在(?:起|开始))",
         R"([?？]\W*$|\b(?:don't|do not) (?:know|think|see|worry|understand|get|like|love|mind|care|remember|recall|feel|have|need|want|believe|bother|really|forget|we|you|i)\b|\bnever ?mind\b|^never (?:seen|heard|saw|had|thought|knew)\b|^always (?:the|a|been|was|is|happens|fails|\w+ing)\b)"
         R"(|\b(?:don't|do not) do (?:that|this|it|so)\W*$|\b(?:yet|until|(?:\w+ ){3}now\W*$|for now|right now|this time|for the moment|at this point|today)\b|先不要|暂时|不要紧)"},
        // Dangling
        {R"(\b(?:it|them)\b|\b(?:those|these|that|this|there)(?:\W*$|,| (?:unless|if|before|without|again|alone|up|in|on|to|into|for|with|from|as|unchanged|untouched|intact)\b)|^(?:that|they|those|this) (?:is|are|must|has)\b)",
         R"(^(?:[^i\W]|i[^t]|it\w).*\w \w.*(?:\bas it is\b|\b(?:because|since|as|so) it\b|[:;] .*\b(?:it|them)\b))"},
        // Insistence
        {R"(\b(?:never|always|must|don't|do not|shouldn't|should not|avoid|from now on|make sure|only|leave|instead|rather|actually|wrong|i meant|i said|prefer|done (?:when|means))\b|^(?:no|wait|stop)\b|, not\b|不要|不能|不许|禁止|必须|一定要|不对|错了|改[成用]|而不是)"},
        // CallingOff
        {R"(\b(?:(?:drop|scrap|scratch|forget(?: about)?|cancel|abandon|ditch|shelve|disregard) (?:that|this|it|all (?:of )?that|the (?:\w+ )?(?:plan|idea|approach))(?: (?:\w+ )?(?:plan|idea|approach))?(?:[,.!;:]|$| [—-]| and\b| entirely| for now)|never ?mind|(?:let's not|don't) do (?:that|this))|算了|放弃)",
         R"(\b(?:don't|do not|never) (?:drop|scrap|forget|cancel|abandon)\b)"},
        // Decision
        {R"((?:\b(?:i|we)(?:'ve|'m|'re|'ll| have| am| are| will)? (?:chose|chosen|decided|opted|picked|settled on|went with|go(?:ing)? with|stick(?:ing)? with)|^(?:going with|decided|chose|opted|settled on))\b.*(?:\b(?:because|since|instead of|rather than|so that)\b|, as\b))"
         R"(|\b(?:i|we)(?:'ll| will) use\b.*\b(?:rather than|instead of)\b.*(?:\b(?:because|since)\b|, as\b)|^\W*decision\W*:\W*\w|(?:决定|选择了|采用).*(?:因为|由于)|(?:因为|由于).*(?:决定|选择了|采用))",
         R"([?？:]\W*$|\b(?:if|whether|unless) (?:i|we)\b)"},
        // DeadEnd
        {R"(\b(?:i|we)(?:'ve| have)?(?: also| already| first)? (?:tried|attempted)\b.*\b(?:did not|didn't|fail\w*|but|no luck|worse)\b|\b(?:a dead[- ]end|dead[- ]end:|do not retry|(?:won't|will not|can't|cannot) work because)|^\w+ing\b.*\b(?:did not|didn't) (?:work|help)\b\W+\w|(?:试过|尝试了).*(?:没有?用|不行|失败)|行不通)", R"([?？:]\W*$|\b(?:if|in case)\b.*\b(?:work|help)\b|\blet me\b)"},
        // Resolution
        {R"(\b(?:(?:is|are|was|were|been|i|i've|we|we've) (?:now )?(?:resolved|fixed|solved|unblocked|back up)|^(?:resolved|fixed|unblocked)|no longer (?:a blocker|blocked|blocks|blocking|fails|failing|down)|(?:is|are) up again|works again|now works)\b|已(?:经)?(?:解决|修复|恢复))",
         R"([?？]|\b(?:once|when|whenever|if|until|till|after|before|unless|whether|as soon as|hope\w*|wish|assum\w+|should|would|could|might|maybe|will|ensure|make sure|check|verify|confirm|not|never|think)\b|n['’]t\b|如果|等到?|之后|是否)"},
        // Intention
        {R"((?:^|[—-] )(?:(?:now|next|first|then|ok|good|so),? )*(?:let me|let's|i'll|i will|i'm going to|i'm now|i need to|need to|now \w+ing)\b|^now (?:add|update|fix|check|run|the|for)\b|[:：]$|^(?:现在|接下来)?(?:让我|我来|我将))",
         R"(\blet me know\b|\bi'll (?:wait|leave|keep|hold|stop)\b|\b(?:if|when|once) you\b)"},
        // Conclusion
        {R"(summary|solution|outcome|result|status|recommend|propos|cause|\bfix\b|decision|next|context|goal|verdict|verif|critical|remaining|limitation|intent|conclusion|总结|结论|原因|建议)"},
        // Trouble
        {R"(^\W*(?:the )?(?:problems?|issue|bug|before|symptoms?|current behaviou?r)\W*(?::|$))"},
        // Caveat
        {R"(^(?:but|however|(?:one |also )?note|caveat|warning|important|not (?:yet|done|run|tested)|i (?:did not|didn't|have not|haven't|could not|couldn't))\b|\b(?:caveats?|limitations?|observations|known issues?|to note)\W*:\W*$|(?:[-—:(]|\bwas|\bwere)\W*(?:skipped|deferred|postponed|not (?:done|fixed|addressed|implemented))\b|⚠|^(?:但|注意|不过))"},
        // LeaningOn
        {R"(^(?:this|that|these|those|it|so|then|otherwise|or|but|however)\b|^(?:这|那|所以|但))"},
        // WorkLeft
        {R"(^\W*(?:(?:suggested |recommended )?next(?: steps?| actions?| up)?|remaining(?: work| items| tasks| steps)?|still to do|to-?dos?|follow-?ups?|what's (?:left|next)|下一步|待办)\W*$)"},
        // OfTheMoment
        {R"(\b(?:current(?:ly)?|pending|in[- ]progress|next steps?|most recent(?:ly)?|latest|not yet|still (?:needs?|fail\w*|to)|remaining|to-?do|ongoing|unresolved|needs? to be|was about to|all (?:\w+ )?tests (?:now )?pass\w*|task state|recent actions)\b|当前|待办|下一步)"},
    }};

std::string expressionOf(std::string_view wording)
{
    std::string expression = "(?i)";
    for (size_t at = 0; at < wording.size(); ++at) {
        const bool isLoose = wording[at] == '\'' && wording[at - 1] != '[';
        expression += isLoose ? std::string_view("['’]?") : wording.substr(at, 1);
    }
    return expression;
}

/// Words with a digit, slash, underscore or backtick are left out of a shape.
quint32 shapeOf(std::string_view text)
{
    enum Class : quint8 { Space, Letter, Code };
    static constexpr auto classes = [] {
        std::array<Class, 256> table{};
        for (size_t c = 0; c < table.size(); ++c) {
            const bool isCode = (c >= '0' && c <= '9') || c == '/' || c == '_' || c == '`';
            table[c] = c <= ' ' ? Space : isCode ? Code : Letter;
        }
        return table;
    }();
    constexpr quint32 prime = 16777619;
    quint32 shape = 0;
    quint32 word = 0;
    quint32 inCode = 0;
    // With masks, as a branch would be mispredicted at the end of every word.
    for (const unsigned char c : text) {
        const quint32 space = -quint32(classes[c] == Space);
        const quint32 code = -quint32(classes[c] == Code);
        const quint32 ends = space & ~inCode;
        shape = (((shape ^ word) * prime) & ends) | (shape & ~ends);
        // Scripts without spaces have no words to leave out.
        inCode = (inCode | code) & ~space & -quint32(c < 0x80);
        word = ((word & code) | (((word * 31) + c) & ~code)) & ~space;
    }
    return inCode != 0 ? shape : (shape ^ word) * prime;
}

} // namespace

bool has(Cue cue, std::string_view text)
{
    // Each is compiled when it is first needed, as most commands need few.
    struct Compiled
    {
        std::once_flag once;
        std::optional<Pattern> wanted;
        std::optional<Pattern> unless;
    };
    static std::array<Compiled, wordings.size()> all;
    Compiled &compiled = all[size_t(cue)];
    std::call_once(compiled.once, [&] {
        const Wording &wording = wordings[size_t(cue)];
        compiled.wanted.emplace(expressionOf(wording.wanted));
        if (!wording.unless.empty())
            compiled.unless.emplace(expressionOf(wording.unless));
    });
    return compiled.wanted->matches(text) && !(compiled.unless && compiled.unless->matches(text));
}

bool has(Cue cue, const QString &text)
{
    return has(cue, std::string_view(text.toStdString()));
}

std::string withoutDeliveryNotes(std::string_view prompt)
{
    static const Pattern note(
        R"((?:Read the handoff (?:[@/"][^\n]* from another session as context for your work\.|first: /[^\n]*\.md)\s*)+)");
    return std::string(prompt.starts_with("Read the handoff") ? note.after(prompt) : prompt);
}

bool mayStateSomething(std::string_view reply)
{
    static const Pattern stems(
        R"((?i)decid|decision|chose|opted|picked|settled|(?:went|going|go|stick(?:ing)?) with|rather than|instead of|tried|attempted|dead[- ]end|retry|t (?:work|help)|决定|选择了|采用|试过|尝试了|行不通)");
    return stems.matches(reply);
}

Sifted sift(Kind kind, std::string_view text)
{
    // Reading every byte of every message would cost more than parsing the file.
    constexpr size_t headBytes = 320;
    constexpr size_t tailBytes = 160;
    const std::string_view head = text.substr(0, headBytes);
    const std::string_view tail =
        text.substr(std::max(head.size(), text.size() - std::min(text.size(), tailBytes)));
    const auto isMarked = [&](std::string_view part) {
        return !part.empty()
               && (kind == Kind::Prompt ? has(Cue::Insistence, part) : mayStateSomething(part));
    };
    const quint32 shape = shapeOf(head) ^ shapeOf(tail);
    // Routine comes in runs, and the same shape has the same cues.
    thread_local std::array<Sifted, 2> latest;
    Sifted &known = latest[kind == Kind::Prompt ? 0 : 1];
    if (known.shape != shape)
        known = {shape, quint8(isMarked(head) || isMarked(tail))};
    return known;
}

} // namespace sq::cues
