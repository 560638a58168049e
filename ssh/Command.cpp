#include "ssh/Command.h"

#include <QFile>

namespace ssh {

QByteArray Command::toBash() const
{
    QString code = u"set --"_s;
    for (const QString &argument : arguments)
        code += u' ' + quote(argument);
    return (code + u'\n' + (script.isEmpty() ? uR"("$@")"_s : script)).toUtf8();
}

QString quote(QString text)
{
    return u'\'' + text.remove(QChar::Null).replace(u'\'', uR"('\'')"_s) + u'\'';
}

QString embeddedScript(const QString &resource)
{
    QFile file(resource);
    if (!file.open(QIODevice::ReadOnly))
        qFatal("The resource %s is not compiled in", qPrintable(resource));
    return QString::fromUtf8(file.readAll());
}

} // namespace ssh
