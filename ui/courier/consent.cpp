#include "courier/consent.h"

#include "common/widgets.h"

#include <QMessageBox>

namespace sq {

void withConsent(Backend &backend, qint64 quest, QWidget *parent,
                 const std::function<void(bool)> &proceed)
{
    const qint64 host = hostOf(quest);
    // A setting that cannot be read stops the work itself, which says so.
    backend.load(
        parent, [host](const Desk &desk) { return desk.on(host).unapprovedSeats(); },
        [&backend, host, parent, proceed](const Result<QList<Seat>> &found) {
            const QList<Seat> seats = found.value_or(QList<Seat>());
            if (seats.isEmpty()) {
                proceed(false);
                return;
            }
            QStringList labels;
            for (const Seat &seat : seats)
                labels << Tr::tr("%1 (%2)").arg(seat.label, seat.server);
            auto *box =
                new QMessageBox(QMessageBox::NoIcon, "Sidequest", {}, QMessageBox::Cancel, parent);
            box->setTextFormat(Qt::PlainText);
            box->setText(
                Tr::tr("Send conversations to %1?").arg(QLocale().createSeparatedList(labels))
                + "\n\n"
                + Tr::tr(
                    "To write a summary it gets up to 200,000 characters of the conversation, with secrets removed. You are asked again only if the server changes."));
            QObject::connect(
                box->addButton(Tr::tr("Send without a model"), QMessageBox::ActionRole),
                &QPushButton::clicked, parent, [proceed] { proceed(true); });
            QObject::connect(box->addButton(Tr::tr("Allow"), QMessageBox::AcceptRole),
                             &QPushButton::clicked, parent,
                             [&backend, host, parent, seats, proceed] {
                                 backend.run(
                                     parent,
                                     [host, seats](const Desk &desk) {
                                         return desk.on(host).approveSeats(seats);
                                     },
                                     [proceed](const Result<> &) { proceed(false); });
                             });
            present(box);
        });
}

} // namespace sq
