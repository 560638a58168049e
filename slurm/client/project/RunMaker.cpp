#include "slurm/client/project/RunMaker.h"

#include "core/Background.h"
#include "slurm/client/project/ProjectFolder.h"
#include "slurm/client/project/Runs.h"
#include "slurm/client/session/ClusterSession.h"
#include "ssh/transfer/Upload.h"

#include <QUuid>

namespace slurm {

using core::Background;

RunMaker::RunMaker(ClusterSession &session, Order order, QObject *parent)
    : QObject(parent)
    , m_session(session)
    , m_order(std::move(order))
    , m_store(session.dataFolder())
    , m_token(QUuid::createUuid().toString(QUuid::Id128))
{
}

QString RunMaker::cannotMakeRun() const
{
    return Tr::tr("Cannot make the run in %1").arg(m_order.origin.projectFolder);
}

QString RunMaker::stageFolder() const
{
    return u"%1/.jobsmith/stages/%2"_s.arg(m_order.origin.projectFolder, m_stage.number);
}

void RunMaker::stage(const Callback<QString> &done)
{
    const Project project =
        ProjectStore(m_session.dataFolder()).read(m_order.origin.project).value_or(Project());
    const QString previousId = project.places.value(m_session.profile().key()).lastCode;
    Background::runFor(
        this, [=, this, store = m_store, id = m_order.origin.code.id]() -> Background::Delivery {
            const Result<Manifest> wanted = store.manifest(id);
            if (!wanted)
                return [done, error = wanted.error()] { done(failure(error)); };
            const Manifest previous = store.manifest(previousId).value_or(Manifest());
            return [this, done, codes = Codes{*wanted, previous, digestOf(previous)}] { begin(codes, done); };
        });
}

void RunMaker::begin(const Codes &codes, const Callback<QString> &done)
{
    const JobOrigin &origin = m_order.origin;
    const QStringList arguments{origin.projectFolder, ownerMarkOf(origin.project), m_token,
                                codes.previousDigest};
    m_session.connection().run(
        runsScript("begin-run"_L1, arguments), this, [=, this](const Result<ssh::Reply> &reply) {
            if (const Result<QByteArray> output = outputOfRunsScript(cannotMakeRun(), reply))
                plan(codes, *output, done);
            else
                done(failure(output.error()));
        });
}

void RunMaker::plan(const Codes &codes, const QByteArray &output, const Callback<QString> &done)
{
    Background::runFor(this, [=, this, store = m_store, logs = m_order.logFolders]() -> Background::Delivery {
        const Result<Stage> stage = parseStage(output);
        if (!stage)
            return [done, error = stage.error()] { done(failure(error)); };
        return [this, done, begun = *stage,
                planned = planStage(codes.wanted, codes.previous, *stage, logs, store),
                hidden = hiddenByShared(codes.wanted, stage->shared)] {
            m_stage = begun;
            m_plan = planned;
            m_hidden = hidden;
            upload(done);
        };
    });
}

void RunMaker::upload(const Callback<QString> &done)
{
    constexpr qint64 largestUnseen = 1'000'000;
    const JobOrigin &origin = m_order.origin;
    m_plan.upload.remoteFolder = stageFolder() + u"/new"_s;
    m_runFolder = origin.runFolder;
    if (!origin.carriesOn)
        m_runFolder =
            u"%1/runs/%2-%3"_s.arg(origin.projectFolder, m_stage.number, folderNameFor(m_order.name));

    const auto finish = [this, done](const Result<void> &copied) {
        if (!copied)
            discard();
        done(copied.map([this] { return m_runFolder; }));
    };
    if (m_plan.upload.items.isEmpty())
        return finish({});
    if (!m_order.showUpload || m_plan.upload.bytes <= largestUnseen)
        return uploadQuietly(true, finish);
    m_order.showUpload(m_plan.upload, this, [finish](bool copied) {
        if (copied)
            finish({});
        else
            finish(failure(Error::Kind::Cancelled, Tr::tr("The code was not copied.")));
    });
}

void RunMaker::uploadQuietly(bool mayLogIn, const Callback<void> &done)
{
    const auto *transfer = new ssh::Upload(m_session.connection(), m_plan.upload, this);
    connect(transfer, &ssh::Transfer::finished, this, [=, this](const std::optional<Error> &error) {
        if (!error)
            return done({});
        if (error->kind != Error::Kind::OneChannel || !mayLogIn)
            return done(failure(*error));
        m_session.connection().addLogin(this, [this, done](const Result<void> &added) {
            if (added)
                uploadQuietly(false, done);
            else
                done(added);
        });
    });
}

void RunMaker::publish(const Callback<QString> &done)
{
    constexpr int notAsExpected = 70;
    const JobOrigin &origin = m_order.origin;
    ssh::Command command =
        runsScript("finish-run"_L1,
                   {origin.projectFolder, m_stage.number, m_token, m_plan.uploadedDigest, m_plan.namesDigest,
                    origin.scriptPath, origin.carriesOn || m_order.staysInStage ? QString() : m_runFolder});
    command.input = m_plan.steps;
    m_session.connection().run(command, this, [this, done](const Result<ssh::Reply> &reply) {
        const Result<QByteArray> output = outputOfRunsScript(cannotMakeRun(), reply);
        if (reply && reply->status == notAsExpected)
            failToVerify(done);
        else if (!output)
            done(failure(output.error()));
        else if (m_order.origin.carriesOn && !m_order.staysInStage)
            carryOn(done);
        else
            done(conclude({}));
    });
}

void RunMaker::failToVerify(const Callback<QString> &done)
{
    Background::runFor(this, [done, store = m_store, sums = m_plan.uploadedSums] {
        store.removeDamaged(sums);
        return [done] {
            done(failure(Error::Kind::Damaged,
                         Tr::tr("The code on the cluster was not exactly what was sent. Submit again.")));
        };
    });
}

void RunMaker::carryOn(const Callback<QString> &done)
{
    const QString &folder = m_order.origin.projectFolder;
    readKnownCode(m_session, folder, m_runFolder, this, [=, this](const QByteArray &known) {
        ssh::Command command = runsScript("carry-on"_L1, {folder, m_stage.number, m_runFolder});
        command.input = known;
        m_session.connection().run(command, this, [this, done](const Result<ssh::Reply> &reply) {
            done(outputOfRunsScript(Tr::tr("Cannot carry on"), reply).map([this](const QByteArray &replaced) {
                return conclude(QString::fromUtf8(replaced));
            }));
        });
    });
}

QString RunMaker::conclude(const QString &replaced)
{
    // These only save an upload and a look at the cluster, so a failure to keep them harms nothing.
    std::ignore =
        ProjectStore(m_session.dataFolder()).change(m_order.origin.project, [this](Project &project) {
            ProjectPlace &place = project.places[m_session.profile().key()];
            place.lastCode = m_order.origin.code.id;
            place.shared = m_stage.shared;
        });
    QStringList remarks;
    if (!m_hidden.isEmpty())
        remarks << Tr::tr("What the runs share takes the place of %1.").arg(listed(m_hidden));
    if (!replaced.isEmpty())
        remarks
            << Tr::tr("Files that had been changed in the run's folder, and were in the way of today's code, "
                      "are now in %1 there.")
                   .arg(replaced);
    return remarks.join(u' ');
}

void RunMaker::discard()
{
    discardRun(m_session, m_order.origin, m_token, &m_session, [](const Result<void> &) {});
}

void discardRun(ClusterSession &session, const JobOrigin &origin, const QString &token, QObject *context,
                const Callback<void> &done)
{
    const QStringList arguments{origin.projectFolder, token, origin.carriesOn ? QString() : origin.runFolder};
    session.connection().run(runsScript("discard-run"_L1, arguments), context,
                             [done](const Result<ssh::Reply> &reply) {
                                 done(outputOfRunsScript({}, reply).map([](const QByteArray &) {}));
                             });
}

} // namespace slurm
