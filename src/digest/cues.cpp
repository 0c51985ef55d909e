#include "digest/cues.h"

#include "digest/pattern.h"

#include <array>

namespace sq::cues {
namespace {

// In these lists an apostrophe stands for either kind, or none.
constexpr std::string_view rule =
    R"(\b(?:don't|do not|never|must(?:n't)?|shouldn't|should not|may not|cannot be|can't (?:be|touch|change|use|have)|avoid|always|only (?:ever|use|touch|edit|change|run|in|if|when|on))"
    R"(|no (?:new|more|changes?|edits?|extra|other|further|external|third)|not allowed|forbid\w*|prohibit\w*|ban(?:ned)?|off[- ]limits|out of (?:bounds|scope)|hands off|frozen|read-only|untouched|unchanged|intact)"
    R"(|under no|on no account|at no point|whatever (?:you do|happens)|no matter|stay (?:away|out|clear)|steer clear|refrain|hold off|leave \S+(?: \S+){0,6} (?:alone|as (?:it )?is|as they are)|keep (?:away|out|off|your hands))"
    R"(|without (?:asking|my|changing|touching|adding|breaking)|ask (?:me )?(?:first|before)|before you|make sure|be sure|ha(?:s|ve) to (?:stay|remain|be|keep)|needs? to (?:stay|remain)|from now on|going forward|remember|important|(?:ground |hard |house |one )rules?|constraints?|requirements?)"
    R"(|done (?:when|means|once|is)|definition of done|finished (?:when|once|means)|complete when|success (?:is|means)|acceptance|counts as done|the goal)\b|不要|不能|不许|不准|不得|禁止|别(?:动|改|用|碰)|必须|一定要|务必|千万|只能|只用)";
constexpr std::string_view correction =
    R"((?:^|[.!?]\s+|\n)(?:no|nope|wait|stop|hold on|hang on|sorry|oops|hmm+)\b[ ,.!:—-]|\b(?:actually|instead|rather than|rather|wrong|incorrect|mistake\w*|misspoke|misunderst\w+|correction|i meant|i said|i told you|not what i|that's not|changed my mind|change of plans?|second thoughts?|should (?:be|have been)|supposed to|no longer|any ?more|switch (?:to|back)|revert|undo|prefer|turns out|scratch that)\b|, not\b|不对|错了|改成|改用|而不是|其实|应该是|换成)";
constexpr std::string_view cancellation =
    R"(\b(?:(?:drop|scrap|scratch|forget(?: about)?|cancel|abandon|ditch|skip|shelve|disregard) (?:that|this|it|all (?:of )?that|the (?:\w+ )?(?:plan|idea|approach))(?: (?:\w+ )?(?:plan|idea|approach))?(?:[,.!;:]|$| [—-]| and\b| entirely| for now)|never ?mind|(?:let's not|don't) do (?:that|this))|算了|放弃)";
constexpr std::string_view decision =
    R"(\b(?:decid(?:ed|ing)|decision|chose|chosen|choosing|(?:i|we)(?:'ll| will)? (?:choose|pick|opt|stick|settle|go (?:with|for))|picked|picking|opt(?:ed|ing) (?:for|to)|settl(?:ed|ing) on|landed on|(?:going|went|let's go) (?:with|for)|stick(?:ing)? (?:with|to)|staying with|switch(?:ed|ing) (?:over )?to|in favou?r of|(?:best|better|right|simplest|safest|safer) (?:choice|option|approach|fit|call)|trade-?off|on purpose|deliberately|wins|it is, (?:because|since|as)))"
    R"(\b|\w it is[:—]|\b(?:i|we)(?:'ll|'m|'re|'ve| will| am| are| have)? (?:us|keep|kept|stor|mov|put|prefer)\w*\b[^.\n]{0,160}\b(?:because|since|rather than|instead of|so that)\b|\b(?:rather than|instead of|over)\b[^.\n]{0,120}\b(?:because|since)\b|^(?:using|keeping)\b[^.\n]{0,160}\b(?:because|since|rather than|instead of)\b|决定|选择了|采用|选用)";
constexpr std::string_view reason =
    R"(\b(?:because|since|so that|reason|rather than|instead of|due to|given that|otherwise|avoids?|as it)\b|因为|由于)";
constexpr std::string_view deadEnd =
    R"(\b(?:dead[- ]end|blind alley|red herring|non-?starter|no luck|no good|no-go|a bust|(?:didn't|did not|doesn't|does not|won't|will not|can't|cannot) (?:work|help|pan out|fix|solve|cut it|hold up|scale|change anything)|(?:i|we)(?:'ve| have| had)?(?: also| already| first)? (?:tried|attempted|experimented)|^tried|my (?:first )?attempt|(?:attempt|approach|idea|experiment)\b[^.\n]{0,80}\bfailed|(?:made|makes) (?:no difference|(?:it|things) worse)|(?:had|has) no effect|changed nothing|(?:went|led|leads|got us|goes) nowhere|backfired|g[ai]v(?:e|ing|en) up|abandon(?:ed|ing)|rul(?:ed|ing|es) (?:\w+ )?out|(?:back|roll)(?:ed|ing) (?:\w+ ){0,2}(?:out|back)|revert(?:ed|ing)|scrapp(?:ed|ing)|undid|not (?:viable|feasible|an option|worth)|unworkable|waste of time|gave \S+(?: \S+){0,4} a (?:shot|try|go|spin)|so that's out|(?:don't|do not) (?:retry|try|bother|repeat))\b|行不通|没有用|没用|不起作用|试过|尝试了)";
constexpr std::string_view finding =
    R"(\b(?:root cause|turns out|turned out|the (?:real |actual |main )?(?:issue|problem|bug|cause|culprit|catch|trick|reason) (?:is|was)|caused by|fails? because|because|found that|discovered|noticed|note that|beware|gotcha|caveat|watch out|heads[- ]up|keep in mind|workaround|only works|requires)\b|原因是|问题在于|发现)";
constexpr std::string_view openQuestion =
    R"(\b(?:open (?:question|issue|point|item)s?|(?:still|remains?|left) (?:open|unclear|unknown)|unresolved|undecided|unanswered|unclear (?:whether|if|how|what|which|why)|(?:not sure|unsure|not clear|don't know|do not know|can't tell|wonder(?:ing)?) (?:yet )?(?:whether|if|how|what|which|who|why)|(?:needs?|have|has|yet) to (?:decide|be decided|confirm|be confirmed|find out)|(?:haven't|not yet|not been) (?:decided|settled|confirmed)|tbd|to be (?:decided|determined|confirmed)|needs? (?:your|a|an) (?:input|decision|call|answer)|your call|haven't (?:got(?:ten)?|come) (?:to|a?round)|still (?:has|needs) to (?:happen|be done)|question (?:for you|remains)|one question)\b|待定|尚未确定|不确定|待确认)";
constexpr std::string_view nextStep =
    R"(^(?:next\b|then\b|remaining\b|to-?do\b|left\b|still to\b)|\b(?:next steps?|still needs?|still (?:have|has|left) to|remains to|left to do|what's left|(?:you|we)(?:'ll| will) need to|haven't yet|not yet (?:done|run|implemented|tested)|follow-?up)\b|下一步|接下来|还需要)";
constexpr std::string_view blocked =
    R"(\b(?:blocked (?:on|by|until)|blocker|waiting (?:on|for)|(?:can't|cannot|unable to) (?:proceed|continue|go on))\b|卡在|无法继续)";
constexpr std::string_view resolution =
    R"(\b(?:(?:is|are|was|were|been|now|i|i've|we|we've) (?:now )?(?:resolved|fixed|solved|sorted|unblocked)|^(?:resolved|fixed|unblocked)|no longer (?:a blocker|blocked|blocks|blocking|fails|failing|an issue|a problem)|now (?:passes|pass|works|green)|(?:passes|works) (?:now|again))\b|已解决|已修复)";

std::string anyOf(std::initializer_list<std::string_view> lists)
{
    std::string expression = "(?i)";
    for (const std::string_view list : lists) {
        for (const char c : list)
            expression += c == '\'' ? std::string_view("['’]?") : std::string_view(&c, 1);
        expression += '|';
    }
    expression.pop_back();
    return expression;
}

template <const std::string_view &List>
bool has(std::string_view text)
{
    static const Pattern pattern(anyOf({List}));
    return pattern.matches(text);
}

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
    bool isCode = false;
    for (const unsigned char c : text) {
        if (classes[c] == Space) {
            shape = isCode ? shape : (shape ^ word) * prime;
            word = 0;
            isCode = false;
        } else {
            // Scripts without spaces have no words to leave out.
            isCode = (isCode || classes[c] == Code) && c < 0x80;
            word = classes[c] == Code ? word : word * 31 + c;
        }
    }
    return isCode ? shape : (shape ^ word) * prime;
}

} // namespace

std::string withoutDeliveryNotes(std::string_view prompt)
{
    static const Pattern note(
        R"((?:Read the handoff [@/"][^\n]* from another session as context for your work\.\s*)+)");
    return std::string(note.after(prompt));
}

bool isRule(std::string_view text)
{
    return has<rule>(text);
}

bool isCorrection(std::string_view text)
{
    return has<correction>(text) || isCancellation(text);
}

bool isCancellation(std::string_view text)
{
    return has<cancellation>(text);
}

bool isFiller(std::string_view text)
{
    static const Pattern filler(anyOf(
        {R"(^(?:(?:ok(?:ay)?|k|y|yes|yeah|yep|yup|sure|fine|good|great|nice|cool|perfect|excellent|awesome|right|alright|all right|thanks?|thank you|thx|ty|please|lgtm|looks|sounds|makes sense|got it|go|going|on|ahead|for it|keep|carry|continue|proceed|resume|next|one|step|do it|do that|and|then|now|so far|to me|that's|hi|hello|hey|好的?|继续|可以|谢谢|嗯|行)[\s,.!;:，。！👍-]*)+$)"}));
    return filler.matches(text);
}

bool isDecision(std::string_view text)
{
    return has<decision>(text);
}

bool givesReason(std::string_view text)
{
    return has<reason>(text);
}

bool isDeadEnd(std::string_view text)
{
    return has<deadEnd>(text);
}

bool isFinding(std::string_view text)
{
    return has<finding>(text);
}

bool isOpenQuestion(std::string_view text)
{
    return has<openQuestion>(text);
}

bool isNextStep(std::string_view text)
{
    return has<nextStep>(text);
}

bool isBlocked(std::string_view text)
{
    return has<blocked>(text);
}

bool isResolution(std::string_view text)
{
    return has<resolution>(text);
}

Sifted sift(Kind kind, std::string_view text)
{
    // Looser than the patterns above, so that the automaton stays small and fast.
    static const Pattern fromUser(anyOf({rule, correction, cancellation}));
    static const Pattern fromAgent(anyOf(
        {reason, openQuestion,
         R"(\?(?:\s|$)|？|\b(?:decid|decision|chos|choos|pick|opt(?:ed|ing)|settl|landed|going (?:with|for)|went |stick|switch|favou?r|trade-?off|dead[- ]end|no luck|tried|attempt|(?:n't|not) (?:work|help|pan|fix|viable)|no (?:effect|difference)|worse|nowhere|g[ai]ve|it is[:,—]|that's out|a bust|wins|abandon|rul(?:ed|ing)|revert|back(?:ed|ing)|rolled|root cause|turn(?:s|ed) out)|决定|采用|行不通|试过)"}));
    return {shapeOf(text), quint8((kind == Kind::Prompt ? fromUser : fromAgent).matches(text))};
}

} // namespace sq::cues
