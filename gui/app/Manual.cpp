#include "gui/app/Manual.h"

#include "core/Storage.h"
#include "gui/widgets/Parts.h"

#include <QRegularExpression>
#include <QShortcut>
#include <QTextBlock>
#include <QTextTable>

namespace gui {
namespace {

/// Qt sets Markdown tightly, and rules its tables heavily.
void loosen(QTextDocument &page)
{
    for (QTextBlock block = page.begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat spacing;
        spacing.setTopMargin(block.blockFormat().headingLevel() > 1 ? 22 : 8);
        if (QTextCursor cursor(block);
            !cursor.currentTable() && !block.blockFormat().hasProperty(QTextFormat::BlockCodeFence))
            cursor.mergeBlockFormat(spacing);
    }
    for (QTextFrame *frame : page.rootFrame()->childFrames()) {
        if (auto *grid = qobject_cast<QTextTable *>(frame)) {
            QTextTableFormat format = grid->format();
            format.setBorder(0);
            format.setCellPadding(5);
            grid->setFormat(format);
        }
    }
}

/// Qt's Markdown gives headings no anchors. These are the ones that GitHub makes.
void nameHeadings(QTextDocument &page)
{
    static const QRegularExpression dropped(uR"([^\w -])"_s);
    for (QTextBlock block = page.begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() == 0)
            continue;
        QTextCharFormat anchor;
        anchor.setAnchor(true);
        anchor.setAnchorNames({block.text().toLower().remove(dropped).replace(u' ', u'-')});
        QTextCursor cursor(block);
        cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
        cursor.mergeCharFormat(anchor);
    }
}

} // namespace

Manual::Manual(QWidget *parent)
    : QTextBrowser(parent)
{
    setObjectName("manual"_L1);
    setWindowFlag(Qt::Window);
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Jobsmith's manual"));
    setAccessibleName(windowTitle());
    setOpenExternalLinks(true);
    resize(920, 680);
    document()->setDocumentMargin(24);
    QPushButton *contents = button(tr("Contents"));
    contents->setParent(this);
    contents->move(24, 10);
    setViewportMargins(0, 44, 0, 0);
    connect(contents, &QPushButton::clicked, this, &QTextBrowser::home);
    connect(this, &QTextBrowser::sourceChanged, this, [this](const QUrl &page) {
        loosen(*document());
        nameHeadings(*document());
        scrollToAnchor(page.fragment());
    });
    new QShortcut(QKeySequence::Back, this, this, &QTextBrowser::backward);
    new QShortcut(Qt::Key_Escape, this, this, &QWidget::close);
    setSource(QUrl::fromLocalFile(core::installedFile(u"manual/README.md"_s)));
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
