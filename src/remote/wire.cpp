#include "remote/wire.h"

namespace sq {

bool Fields::namesId(std::string_view name)
{
    static constexpr std::array<std::string_view, 10> names{
        "id",     "workspace", "project",    "quest",   "session",
        "source", "target",    "supervisor", "handoff", "carry_from"};
    return std::ranges::find(names, name) != names.end();
}

void Fields::require(bool holds) const
{
    m_wire.m_isMalformed = m_wire.m_isMalformed || (m_isReading && !holds);
}

Redactor Wire::redactor()
{
    if (!m_redactor)
        m_redactor.emplace(m_home);
    return *m_redactor;
}

Result<> Wire::check() const
{
    if (m_namesOtherMachine)
        return fail(Tr::tr("That would join things of two machines, which only a handoff can."));
    if (m_isMalformed)
        return fail(m_host != 0 ? Tr::tr("The answer of %1 makes no sense.").arg(m_name)
                                : Tr::tr("The request makes no sense."));
    return {};
}

QJsonValue Wire::writeId(qint64 id)
{
    m_namesOtherMachine = m_namesOtherMachine || (id != 0 && hostOf(id) != m_host);
    return numberOf(id);
}

qint64 Wire::readId(const QJsonValue &json)
{
    const qint64 number = json.toInteger();
    m_isMalformed = m_isMalformed || hostOf(number) != 0;
    return number == 0 ? 0 : idOn(m_host, numberOf(number));
}

} // namespace sq
