#include "gui/welcome/ClusterDialog.h"

#include "gui/welcome/ClassFields.h"
#include "gui/widgets/Confirm.h"
#include "gui/widgets/Parts.h"
#include "gui/workspace/Workspace.h"
#include "ssh/transport/LoginLine.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDir>
#include <QLineEdit>
#include <QSpinBox>
#include <QUuid>

namespace gui {

using slurm::ClusterProfile;

namespace {

/// From the home folder, unless it is empty.
QString absolutePathIn(const QLineEdit &field)
{
    QString path = QDir::fromNativeSeparators(field.text().trimmed());
    if (path.startsWith(u"~/"))
        path.remove(0, 2);
    return path.isEmpty() ? path : QDir::home().filePath(path);
}

} // namespace

core::Result<ssh::Destination> destinationOf(const QString &typed, const QString &user)
{
    core::Result<ssh::LoginLine> login = ssh::parseLoginLine(typed);
    if (!login)
        return core::failure(login.error());
    if (!user.trimmed().isEmpty())
        login->user = user.trimmed();
    return ssh::parseLoginLine(login->address()).map([&](const ssh::LoginLine &checked) {
        return ssh::Destination{.host = checked.address(),
                                .configFile = login->configFile,
                                .keyFile = login->keyFile,
                                .jumpHosts = login->jumpHosts};
    });
}

ClusterDialog::ClusterDialog(Workspace &workspace, const std::optional<ClusterProfile> &profile,
                             QWidget *parent)
    : QDialog(parent)
    , m_workspace(workspace)
    , m_profile(profile.value_or(ClusterProfile()))
    , m_isSaved(profile && workspace.isSaved(profile->key()))
    , m_isPractice(profile && profile->isPractice())
    , m_name(lineEdit(u"clusterName"_s, m_profile.name, tr("Optional")))
    , m_host(lineEdit(u"clusterHost"_s, {}, tr("login.example.org, or an alias")))
    , m_user(lineEdit(u"clusterUser"_s, {}, tr("At the centre")))
    , m_jumpHosts(lineEdit(u"clusterJump"_s, m_profile.destination.jumpHosts, tr("Optional: user@gateway")))
    , m_configFile(lineEdit(u"clusterConfig"_s, m_profile.destination.configFile, u"~/.ssh/config"_s))
    , m_keyFile(lineEdit(u"clusterKey"_s, m_profile.destination.keyFile, tr("Optional")))
    , m_setUp(lineEdit(u"clusterSetUp"_s, m_profile.destination.setUp,
                       tr("Optional, such as: module load slurm")))
    , m_systemSsh(new QCheckBox(tr("Log in with the system's ssh")))
    , m_class(new ClassFields(m_profile.classChoices))
    , m_interval(new QSpinBox)
    , m_complaint(paragraph({}, Look::Danger))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(m_isSaved ? m_profile.title() : tr("Add a cluster"));
    m_complaint->setObjectName("complaint"_L1);
    m_interval->setRange(m_isPractice ? 1 : 10, 3600);
    m_interval->setSuffix(tr(" s"));
    std::chrono::seconds interval = m_profile.pollInterval;
    if (interval.count() <= 0)
        interval = m_isPractice ? ClusterProfile::practiceInterval : ClusterProfile::politeInterval;
    m_interval->setValue(static_cast<int>(interval.count()));
    connect(m_interval, &QSpinBox::valueChanged, this,
            [this](int seconds) { m_profile.pollInterval = std::chrono::seconds(seconds); });
    auto *spelling = new QComboBox;
    spelling->setObjectName("gpuSpelling"_L1);
    spelling->addItem(tr("As Jobsmith guesses"), static_cast<int>(slurm::GpuSpelling::Guess));
    spelling->addItem(tr("--gres=gpu:TYPE:N"), static_cast<int>(slurm::GpuSpelling::Gres));
    spelling->addItem(tr("--gpus=TYPE:N"), static_cast<int>(slurm::GpuSpelling::Gpus));
    spelling->addItem(tr("--gres=gpu:N, and the model as a feature"),
                      static_cast<int>(slurm::GpuSpelling::Features));
    spelling->setCurrentIndex(spelling->findData(static_cast<int>(m_profile.gpuSpelling)));
    connect(spelling, &QComboBox::currentIndexChanged, this, [this, spelling] {
        m_profile.gpuSpelling = static_cast<slurm::GpuSpelling>(spelling->currentData().toInt());
    });
    auto *trials = new QCheckBox(tr("Ask sbatch about my requests, if the site has rules of its own"));
    trials->setObjectName("allowsTrials"_L1);
    trials->setToolTip(asToolTip(tr("It runs sbatch --test-only when you pause, four times a minute at most. "
                                    "That submits nothing, but uses up a job number.")));
    trials->setChecked(m_profile.allowsTrials);
    connect(trials, &QCheckBox::toggled, this, [this](bool allows) { m_profile.allowsTrials = allows; });
    auto *samples = new QCheckBox(tr("Put a few sample jobs in the queue, from the next start"));
    samples->setObjectName("sampleJobs"_L1);
    samples->setChecked(m_profile.hasSampleJobs);
    connect(samples, &QCheckBox::toggled, this, [this](bool wanted) { m_profile.hasSampleJobs = wanted; });
    QPushButton *removeButton = button(tr("Remove…"), u"removeCluster"_s);
    connect(removeButton, &QPushButton::clicked, this, &ClusterDialog::remove);
    QWidget *login = makeLoginFields();
    setLayout(
        column({login, m_class,
                row({stretched(captioned(tr("Templates ask for GPUs with"), spelling)),
                     stretched(captioned(tr("Ask about jobs every"), m_interval))},
                    10),
                paragraph(tr("Many centres want no more than one look a minute."), Look::Caption), trials,
                samples, m_complaint, row({removeButton, stretch(), dialogButtons(this, tr("Save"))})},
               8, {20, 16, 20, 16}));
    login->setVisible(!m_isPractice);
    samples->setVisible(m_isPractice);
    removeButton->setVisible(m_isSaved);
    setMinimumWidth(540);
    // Left to itself, a dialog takes two thirds of the screen at most, and squeezes its fields.
    resize(minimumWidth(), heightForWidth(minimumWidth()));
    m_host->setFocus();
}

QWidget *ClusterDialog::makeLoginFields()
{
    ssh::LoginLine login = ssh::parseLoginLine(m_profile.destination.host)
                               .value_or(ssh::LoginLine{.host = m_profile.destination.host});
    m_user->setText(login.user);
    login.user.clear();
    m_host->setText(login.address());
    m_systemSsh->setObjectName("systemSsh"_L1);
    m_systemSsh->setChecked(m_profile.destination.useSystemSsh);
    QPushButton *forget = button(tr("Forget the password"), u"forgetPassword"_s);
    connect(forget, &QPushButton::clicked, this, [this, forget] {
        m_workspace.forgetPasswords(m_profile);
        m_profile.keptPasswords.clear();
        forget->setEnabled(false);
    });
    QFrame *fields =
        panel({},
              column({row({stretched(captioned(tr("Address of the login node"), m_host)),
                           stretched(captioned(tr("User name"), m_user))},
                          10),
                      row({stretched(captioned(tr("Name in Jobsmith"), m_name)),
                           stretched(captioned(tr("Gateway to jump through"), m_jumpHosts))},
                          10),
                      row({stretched(captioned(tr("SSH configuration file"), m_configFile)),
                           stretched(captioned(tr("Key file"), m_keyFile))},
                          10),
                      captioned(tr("Set-up line, run by bash after your profile"), m_setUp),
                      row({m_systemSsh, stretch(), forget}),
                      paragraph(tr("It is needed for security keys, Kerberos, host certificates, and to "
                                   "share a login that is already open. Changes count from the next login."),
                                Look::Caption)},
                     10));
    forget->setVisible(!m_profile.keptPasswords.isEmpty());
    return fields;
}

void ClusterDialog::accept()
{
    ClusterProfile changed = m_profile;
    changed.classChoices = m_class->choices();
    if (!m_isPractice) {
        const core::Result<ssh::Destination> typed = destinationOf(m_host->text(), m_user->text());
        QString file = absolutePathIn(*m_configFile);
        if (!typed)
            return m_complaint->setText(typed.error().message);
        if (file.isEmpty())
            file = typed->configFile;
        if (!file.isEmpty() && !QFileInfo(file).isFile())
            return m_complaint->setText(tr("There is no file %1.").arg(file));
        changed.name = m_name->text().simplified();
        changed.destination = {
            .host = typed->host,
            .configFile = file,
            .useSystemSsh = m_systemSsh->isChecked(),
            .setUp = m_setUp->text().trimmed(),
            .keyFile = typed->keyFile.isEmpty() ? absolutePathIn(*m_keyFile) : typed->keyFile,
            .jumpHosts = typed->jumpHosts.isEmpty() ? m_jumpHosts->text().trimmed() : typed->jumpHosts};
        changed.id = m_isSaved ? m_profile.key() : QString();
        if (!m_isSaved && m_workspace.isSaved(changed.key()))
            changed.id = QUuid::createUuid().toString(QUuid::Id128);
    }
    m_workspace.saveCluster(changed);
    emit saved(changed);
    QDialog::accept();
}

void ClusterDialog::remove()
{
    confirm(
        this,
        (m_isPractice
             ? tr("Remove %1 from the list? It stops, and its jobs with it.")
             : tr("Remove %1 from Jobsmith? Your jobs there carry on, and nothing on the cluster changes."))
            .arg(m_profile.title()),
        tr("Remove"), tr("Keep"), [this] {
            m_workspace.removeCluster(m_profile);
            reject();
        });
}

} // namespace gui
