#include "transcript/compressed.h"

#include "base/files.h"

#include <QFile>

#include <zstd.h>

namespace sq {
namespace {

constexpr qint64 block = qint64(64) * 1024;

/// A stream can only be unpacked from its start, so the latest of it is kept for going back.
class Unpacker final : public QIODevice
{
public:
    explicit Unpacker(const QString &path) : m_file(path) {}

    bool start() { return m_stream && m_file.open(ReadOnly) && open(ReadOnly | Unbuffered); }
    qint64 unpackAll();

protected:
    qint64 readData(char *data, qint64 most) override;
    qint64 writeData(const char *, qint64) override { return -1; }

private:
    qint64 unpacked() const { return m_keptFrom + m_kept.size(); }
    bool unpackMore();
    void startOver();

    QFile m_file;
    std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> m_stream{ZSTD_createDCtx(), ZSTD_freeDCtx};
    QByteArray m_packed;
    ZSTD_inBuffer m_input{};
    QByteArray m_kept;
    qint64 m_keptFrom = 0;
    qint64 m_reach = megabyte;
    bool m_isDamaged = false;
};

bool Unpacker::unpackMore()
{
    if (m_isDamaged)
        return false;
    if (const qint64 surplus = m_kept.size() - m_reach; surplus > m_reach) {
        m_kept.remove(0, surplus);
        m_keptFrom += surplus;
    }
    if (m_input.pos == m_input.size) {
        m_packed = m_file.read(block);
        m_input = {m_packed.constData(), size_t(m_packed.size()), 0};
    }
    std::array<char, block> bytes;
    ZSTD_outBuffer output{bytes.data(), bytes.size(), 0};
    m_isDamaged = ZSTD_isError(ZSTD_decompressStream(m_stream.get(), &output, &m_input)) != 0;
    m_kept.append(bytes.data(), qsizetype(output.pos));
    return output.pos > 0 || !m_packed.isEmpty();
}

void Unpacker::startOver()
{
    ZSTD_DCtx_reset(m_stream.get(), ZSTD_reset_session_only);
    m_isDamaged = !m_file.seek(0);
    m_input = {};
    m_kept.clear();
    m_keptFrom = 0;
    m_reach = 64 * megabyte; // A reader that has jumped back will do so again.
}

qint64 Unpacker::readData(char *data, qint64 most)
{
    if (pos() < m_keptFrom)
        startOver();
    qint64 count = 0;
    while (count < most) {
        const qint64 at = pos() + count;
        if (at < unpacked()) {
            const qint64 length = std::min(most - count, unpacked() - at);
            std::copy_n(m_kept.constData() + (at - m_keptFrom), length, data + count);
            count += length;
        } else if (!unpackMore()) {
            break;
        }
    }
    return count;
}

qint64 Unpacker::unpackAll()
{
    while (unpackMore()) {
    }
    return m_isDamaged ? 0 : unpacked();
}

} // namespace

bool isCompressed(const QString &path)
{
    return path.endsWith(u".zst");
}

qint64 unpackedSize(const QString &path)
{
    constexpr qint64 longestHeader = 18;
    QFile file(path);
    if (!file.open(QFile::ReadOnly))
        return 0;
    const QByteArray header = file.read(longestHeader);
    const quint64 size = ZSTD_getFrameContentSize(header.constData(), size_t(header.size()));
    if (size != ZSTD_CONTENTSIZE_UNKNOWN)
        return std::max<qint64>(qint64(size), 0);
    Unpacker unpacker(path);
    return unpacker.start() ? unpacker.unpackAll() : 0;
}

std::unique_ptr<QIODevice> openUnpacked(const QString &path)
{
    auto unpacker = std::make_unique<Unpacker>(path);
    return unpacker->start() ? std::move(unpacker) : nullptr;
}

} // namespace sq
