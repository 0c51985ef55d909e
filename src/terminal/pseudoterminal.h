#pragma once

#include "base/result.h"

#include <QProcess>
#include <QSize>
#include <QSocketNotifier>

namespace sq {

/// A program on a pseudo-terminal. It never blocks, and ends with this object.
class Pty : public QObject
{
    Q_OBJECT

public:
    using QObject::QObject;
    ~Pty() override;
    Q_DISABLE_COPY_MOVE(Pty)

    /// Call once.
    Result<> start(const QString &program, const QStringList &arguments,
                   const QProcessEnvironment &environment, QSize cells);
    void write(const QByteArray &bytes);
    void resize(QSize cells) const;

signals:
    /// At most a few kilobytes in each turn of the event loop.
    void received(const QByteArray &bytes);
    void finished();

private:
    void readSome();
    void writeSome();

    int m_master = -1;
    QProcess m_process;
    QSocketNotifier m_readable{QSocketNotifier::Read};
    QSocketNotifier m_writable{QSocketNotifier::Write};
    QByteArray m_unsent;
};

} // namespace sq
