#include "gui/app/Manual.h"

#include "slurm/client/Storage.h"

#include <QShortcut>

using namespace Qt::StringLiterals;

namespace gui {

Manual::Manual(QWidget *parent)
    : QTextBrowser(parent)
{
    setObjectName("manual"_L1);
    setWindowFlag(Qt::Window);
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Jobsmith's manual"));
    setAccessibleName(windowTitle());
    resize(920, 680);
    document()->setDocumentMargin(24);
    new QShortcut(QKeySequence::Back, this, this, &QTextBrowser::backward);
    new QShortcut(Qt::Key_Escape, this, this, &QWidget::close);
    setSource(QUrl::fromLocalFile(slurm::installedFile(u"manual/README.md"_s)));
}

QVariant Manual::loadResource(int type, const QUrl &name)
{
    const QVariant loaded = QTextBrowser::loadResource(type, name);
    if (type != QTextDocument::ImageResource)
        return loaded;
    QImage picture = QImage::fromData(loaded.toByteArray())
                         .scaledToWidth(qRound(840 * devicePixelRatio()), Qt::SmoothTransformation);
    picture.setDevicePixelRatio(devicePixelRatio());
    return picture;
}

} // namespace gui
