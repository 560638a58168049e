#include "gui/files/TransferRow.h"

#include "gui/widgets/Parts.h"
#include "slurm/client/session/ClusterSession.h"
#include "slurm/jobs/JobText.h"
#include "ssh/transfer/Download.h"
#include "ssh/transfer/Upload.h"

#include <QProgressBar>
#include <QTimer>

namespace gui {
namespace {

using slurm::countedFiles;

QString firstFewPaths(const QStringList &paths)
{
    constexpr qsizetype mostNamed = 5;
    if (paths.size() <= mostNamed)
        return slurm::listed(paths);
    return Tr::tr("%1 and %2 more")
        .arg(paths.first(mostNamed).join(u", "), QLocale().toString(paths.size() - mostNamed));
}

} // namespace

TransferRow::TransferRow(slurm::ClusterSession &session, Order order)
    : m_session(session)
    , m_order(std::move(order))
    , m_work(std::make_unique<QObject>())
    , m_text(paragraph({}))
    , m_progress(new QProgressBar)
    , m_action(button({}, u"transferAction"_s))
    , m_keep(button(tr("Keep what is there"), u"keepFiles"_s))
    , m_dismiss(button(tr("Cancel"), u"dismissTransfer"_s))
{
    setObjectName("transfer"_L1);
    m_text->setObjectName("transferText"_L1);
    m_text->setMinimumWidth(1);
    m_progress->setAccessibleName(tr("Progress"));
    m_progress->setTextVisible(false);
    m_progress->setFixedWidth(220);
    m_progress->setRange(0, 1000);
    setLayout(row({stretched(m_text), m_progress, m_keep, m_action, m_dismiss}, 12, {16, 6, 16, 6}));

    connect(m_action, &QPushButton::clicked, this, [this] {
        // It may offer the next action.
        const std::function<void()> run = std::exchange(m_run, {});
        run();
    });
    connect(m_keep, &QPushButton::clicked, this, &TransferRow::copyOnlyNewFiles);
    connect(m_dismiss, &QPushButton::clicked, this, &TransferRow::dismiss);
    connect(&session, &QObject::destroyed, this, &TransferRow::dismiss);
    say(tr("Looking what has to be copied to %1…").arg(m_order.destination));
    m_order.plan(m_work.get(), std::bind_front(&TransferRow::review, this));
}

TransferRow::~TransferRow() = default;

void TransferRow::dismiss()
{
    m_work.reset();
    hide();
    deleteLater();
    if (m_hasEnded)
        return;
    m_hasEnded = true;
    emit ended(false);
}

void TransferRow::say(const QString &text, const QString &action, const std::function<void()> &run)
{
    m_text->setText(text);
    m_progress->hide();
    m_keep->hide();
    m_action->setText(action);
    m_action->setVisible(!action.isEmpty());
    m_run = run;
}

void TransferRow::review(const core::Result<ssh::TransferPlan> &plan)
{
    if (!plan)
        return conclude(plan.error());
    m_plan = *plan;
    const QString loss = describeLoss();
    if (loss.isEmpty())
        return copy();
    say(loss, tr("Replace"), [this] { copy(); });
    m_keep->show();
}

QString TransferRow::describeLoss() const
{
    QStringList paths;
    if (m_order.direction == Direction::Up) {
        for (const QString &name : m_plan.replaced)
            paths << m_plan.remoteFolder + u'/' + name;
    }
    const QString newer = m_plan.newer.isEmpty()
        ? QString()
        : tr("%1 has a newer %2, which would be lost.").arg(m_order.destination, slurm::listed(m_plan.newer));
    return (slurm::describeWaitingUse(paths, m_session.jobs(), m_session.home()) + u' ' + newer).trimmed();
}

void TransferRow::copyOnlyNewFiles()
{
    const QSet<QString> kept(m_plan.replaced.cbegin(), m_plan.replaced.cend());
    m_plan.keepOnly([&](const ssh::FileEntry &entry) { return !kept.contains(entry.path); });
    copy();
}

void TransferRow::copy()
{
    say(tr("Copying %1 (%2) to %3")
            .arg(countedFiles(m_plan.files), slurm::describeSize(m_plan.bytes), m_order.destination));
    m_progress->setValue(0);
    m_progress->show();
    ssh::Transfer *transfer = nullptr;
    if (m_order.direction == Direction::Up)
        transfer = new ssh::Upload(m_session.connection(), m_plan, m_work.get());
    else
        transfer = new ssh::Download(m_session.connection(), m_plan, m_work.get());
    connect(transfer, &ssh::Transfer::progressed, this, [this](qint64 bytes) {
        m_progress->setValue(static_cast<int>(bytes * 1000 / std::max<qint64>(m_plan.bytes, 1)));
    });
    connect(transfer, &ssh::Transfer::finished, this,
            [this, transfer](const std::optional<core::Error> &error) {
                transfer->deleteLater();
                if (error && error->kind == core::Error::Kind::OneChannel)
                    offerLogin(*error);
                else
                    conclude(error, transfer->growingFiles());
            });
}

void TransferRow::offerLogin(const core::Error &cause)
{
    say(cause.message, tr("Log in again"), [this] {
        say(tr("Logging in…"));
        m_session.connection().addLogin(m_work.get(), [this](const core::Result<void> &added) {
            if (added)
                copy();
            else
                offerLogin(added.error());
        });
    });
}

QStringList TransferRow::describeGaps(const QStringList &growingFiles) const
{
    QStringList sentences;
    if (!m_plan.leftOut.special.isEmpty())
        sentences
            << tr("Links and special files were left out: %1.").arg(firstFewPaths(m_plan.leftOut.special));
    if (!m_plan.leftOut.notUtf8.isEmpty())
        sentences
            << tr("Names that are not UTF-8 were left out: %1.").arg(firstFewPaths(m_plan.leftOut.notUtf8));
    if (!m_plan.renamed.isEmpty())
        sentences << tr("Names that this computer forbids, or cannot tell from another, were changed: %1.")
                         .arg(firstFewPaths(m_plan.renamed.values()));
    if (!growingFiles.isEmpty())
        sentences
            << tr("Still being written, so the end may be missing: %1.").arg(firstFewPaths(growingFiles));
    return sentences;
}

void TransferRow::conclude(const std::optional<core::Error> &error, const QStringList &growingFiles)
{
    if (error) {
        say(error->message);
        setStyleProperty(m_text, "look", u"danger"_s);
    } else {
        QStringList sentences{tr("Copied %1 to %2.").arg(countedFiles(m_plan.files), m_order.destination)};
        if (m_plan.unchanged > 0)
            sentences << tr("Unchanged: %1.").arg(countedFiles(m_plan.unchanged));
        const QStringList gaps = describeGaps(growingFiles);
        say((sentences + gaps).join(u' '));
        if (gaps.isEmpty())
            dismissSoon();
    }
    m_dismiss->setText(tr("Close"));
    m_hasEnded = true;
    emit ended(!error);
}

void TransferRow::dismissSoon()
{
    // Not from under the pointer, or a click would land on what moves up in its place.
    QTimer::singleShot(std::chrono::seconds(6), this, [this] {
        if (underMouse())
            dismissSoon();
        else
            dismiss();
    });
}

} // namespace gui
