// Preloaded into a Qt program, it ends that once an editor has been painted and the event loop turns.
#include <QCoreApplication>
#include <QTimer>

#include <cstdlib>

namespace {

class PaintWatcher : public QObject
{
public:
    using QObject::QObject;

    bool eventFilter(QObject *watched, QEvent *event) override
    {
        if (event->type() == QEvent::Paint && watched->parent()
            && watched->parent()->inherits("QsciScintilla"))
            QTimer::singleShot(0, [] { std::_Exit(0); });
        return false;
    }
};

void watchPainting()
{
    qApp->installEventFilter(new PaintWatcher(qApp));
}

} // namespace

Q_COREAPP_STARTUP_FUNCTION(watchPainting)
