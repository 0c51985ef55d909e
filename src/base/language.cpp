#include "base/language.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QTranslator>

namespace sq {

void installLanguage(const QString &choice)
{
    const QLocale system = QLocale::system();
    const bool chinese =
        choice == "zh_cn" || (choice == "system" && system.language() == QLocale::Chinese);
    if (choice != "system" && chinese != (system.language() == QLocale::Chinese))
        QLocale::setDefault(QLocale(chinese ? "zh_CN" : "en_US"));
    const QString name = chinese ? "zh_CN" : "en";
    for (const QString &file :
         {":/i18n/sidequest_" + name,
          QLibraryInfo::path(QLibraryInfo::TranslationsPath) + "/qtbase_" + name}) {
        if (auto *translator = new QTranslator(qApp); translator->load(file))
            QCoreApplication::installTranslator(translator);
    }
}

} // namespace sq
