#pragma once

#include "slurm/check/Finding.h"
#include "slurm/check/Review.h"

#include <Qsci/qsciscintilla.h>

namespace slurm {
class Script;
struct ClusterFacts;
} // namespace slurm

namespace gui {

/// An editor that knows the directives and findings of a job script. Its positions are those of QString.
class ScriptEditor : public QsciScintilla
{
    Q_OBJECT

public:
    using FactsSource = std::function<const slurm::ClusterFacts &()>;

    ScriptEditor(const QString &text, FactsSource facts);

    /// For a file that is no job script: its language's colours, its own line ends, and no help.
    void showAsPlain(const QString &fileName);
    void showAsScript();
    const QString &commentMark() const { return m_commentMark; }

    /// One undo step. The caret and the view stay where they are.
    void applyEdits(QList<slurm::TextEdit> edits);
    /// Likewise, by the smallest edit that gives this text.
    void changeTo(const QString &newText);
    /// `script` must be the current text.
    void showReview(const slurm::Review &review);
    void select(slurm::Range range);
    /// From 1.
    void selectLine(int line);
    /// Empty at the caret if nothing is selected.
    slurm::Range selection() const;
    /// What hovering there shows.
    QString explanationAt(qsizetype position) const;

protected:
    void changeEvent(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    bool viewportEvent(QEvent *event) override;

private:
    void replaceLexer(QsciLexer *next);
    void clearFindings();
    void complete(bool asked);

    FactsSource m_facts;
    QList<slurm::Finding> m_findings;
    slurm::Range m_completed;
    QString m_commentMark;
    bool m_isScript = true;
    /// From the end of the constructor.
    bool m_followsTheme = false;
    bool m_listIsWanted = false;
};

} // namespace gui
