#pragma once

#include "gui/editor/Draft.h"
#include "gui/theme/Theme.h"
#include "gui/widgets/Banner.h"
#include "slurm/script/FileKind.h"

namespace gui {

class Document;
class EditorTabs;
class FileWatch;

/// Opens and saves the editor's scripts on this computer, and notices when their files change.
class LocalScripts : public QObject
{
    Q_OBJECT

public:
    explicit LocalScripts(EditorTabs &tabs);

    void chooseAndOpen();
    void open(const QString &path, OpenMode mode = {});
    /// Asks where, if it has no file yet.
    void save(Document *document);
    /// `folder` is where the dialog starts; empty for the usual place.
    void chooseAndSave(Document *document, const QString &folder = {});

signals:
    /// It was opened or saved.
    void fileUsed(const QString &path);
    /// It is nothing for the editor.
    void viewRequested(const QString &path, slurm::FileKind kind);
    void workshopRequested(const QString &path);
    void messagePosted(gui::Tone tone, const QString &message, const gui::BannerAction &action = {});

private:
    void write(Document *document, const QString &path);
    void watchOpenFiles();
    void checkFiles();

    EditorTabs &m_tabs;
    FileWatch *m_watch;
};

} // namespace gui
