#include "net/keychain.h"

#include <qt6keychain/keychain.h>

namespace sq::keychain {
namespace {

const QLatin1String service("Sidequest");

struct Outcome
{
    std::atomic_bool done = false;
    QString key;
    QString error;
};

/// QtKeychain's jobs share one queue, which belongs to the main thread.
Result<QString> await(const std::function<QKeychain::Job *()> &makeJob, const QString &name,
                      const Cancel &cancel)
{
    const auto outcome = std::make_shared<Outcome>();
    QMetaObject::invokeMethod(qApp, [=] {
        QKeychain::Job *job = makeJob();
        job->setKey(name);
        QObject::connect(job, &QKeychain::Job::finished, qApp, [=] {
            if (job->error() != QKeychain::NoError && job->error() != QKeychain::EntryNotFound)
                outcome->error = job->errorString();
            else if (const auto *reading = qobject_cast<QKeychain::ReadPasswordJob *>(job))
                outcome->key = reading->textData();
            outcome->done = true;
        });
        job->start();
    });
    // Long enough for the user to unlock the keychain.
    for (const QDeadlineTimer end(std::chrono::minutes(2)); !outcome->done;) {
        if (end.hasExpired())
            return fail(Tr::tr("The system keychain did not answer. Is it locked?"));
        QCoreApplication::processEvents();
        TRY(cancel.sleep(1));
    }
    if (!outcome->error.isEmpty())
        return fail(Tr::tr("The system keychain is not available: %1").arg(outcome->error));
    return outcome->key;
}

} // namespace

Result<QString> read(const QString &name, const Cancel &cancel)
{
    return await([] { return new QKeychain::ReadPasswordJob(service); }, name, cancel);
}

Result<> write(const QString &name, const QString &key, const Cancel &cancel)
{
    const auto makeJob = [key = key.trimmed()]() -> QKeychain::Job * {
        if (key.isEmpty())
            return new QKeychain::DeletePasswordJob(service);
        auto *job = new QKeychain::WritePasswordJob(service);
        job->setTextData(key);
        return job;
    };
    TRY(await(makeJob, name, cancel));
    return {};
}

} // namespace sq::keychain
