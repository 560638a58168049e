// The baseline for the launch: the least that shows a QScintilla editor.
#include <QApplication>

#include <Qsci/qsciscintilla.h>

int main(int argc, char *argv[])
{
    const QApplication app(argc, argv);
    QsciScintilla editor;
    editor.resize(1366, 734);
    editor.show();
    return QApplication::exec();
}
