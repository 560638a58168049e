#include "gui/welcome/KeyDialog.h"

#include "core/Background.h"
#include "gui/widgets/Banner.h"
#include "gui/widgets/Views.h"
#include "gui/workspace/Workspace.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDir>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace gui {

KeyDialog::KeyDialog(Workspace &workspace, slurm::ClusterProfile profile, QWidget *parent)
    : QDialog(parent)
    , m_workspace(workspace)
    , m_profile(std::move(profile))
    , m_choice(new QComboBox)
    , m_passphrase(lineEdit(u"passphrase"_s, {}, tr("Some centres demand one")))
    , m_repeated(lineEdit(u"repeatedPassphrase"_s, {}, {}))
    , m_newKeyFields(makeNewKeyFields())
    , m_publicHalf(codeView(u"publicKey"_s, tr("The public half")))
    , m_copy(button(tr("Copy it, for the centre's web portal"), u"copyKey"_s))
    , m_install(button(tr("Install it on the cluster"), u"installKey"_s))
    , m_banner(new Banner(u"keyBanner"_s))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Your key for %1").arg(m_profile.title()));
    m_choice->setObjectName("keys"_L1);
    m_choice->setAccessibleName(tr("Key"));
    m_choice->setPlaceholderText(tr("This computer has no key yet"));
    m_choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_publicHalf->setWordWrapMode(QTextOption::WrapAnywhere);
    m_publicHalf->setPlaceholderText(tr("The public half appears here."));
    m_publicHalf->setFixedHeight(72);
    QPushButton *choose = button(tr("Choose a file…"), u"chooseKey"_s);
    QPushButton *fresh = button(tr("New key…"), u"newKey"_s);
    setLayout(column(
        {paragraph(tr("An SSH key proves who you are, in place of a password. Its private half stays on this "
                      "computer, and you never send it to anyone. The centre gets the public half.")),
         label(tr("1. Choose a key, or make one"), Look::Strong),
         row({stretched(m_choice), choose, fresh}, 8), m_newKeyFields,
         label(tr("2. Give the centre its public half"), Look::Strong), m_publicHalf,
         row({m_copy, m_install, stretch()}, 8), m_banner, stretch(),
         dialogButtons(this, isConnected() ? tr("Use this key") : tr("Connect with this key"))},
        10, {20, 16, 20, 16}));
    m_install->setVisible(isConnected());
    resize(620, 440);

    connect(m_choice, &QComboBox::currentIndexChanged, this, &KeyDialog::showKey);
    connect(fresh, &QPushButton::clicked, m_newKeyFields, &QWidget::show);
    connect(choose, &QPushButton::clicked, this, [this] {
        askForFiles(this, tr("Choose a key"), ssh::userKeyFolder(),
                    [this](const QStringList &paths) { take(ssh::readKey(paths.first())); });
    });
    connect(m_copy, &QPushButton::clicked, this, [this] {
        QApplication::clipboard()->setText(m_publicHalf->toPlainText());
        say(Tone::Success,
            tr("Copied. Paste it where the portal asks for a public SSH key. It may take some minutes to "
               "work."));
    });
    connect(m_install, &QPushButton::clicked, this, &KeyDialog::install);

    for (const ssh::UserKey &key : ssh::listKeys(ssh::userKeyFolder()))
        take(key);
    if (!m_profile.destination.keyFile.isEmpty())
        take(ssh::readKey(m_profile.destination.keyFile));
    m_newKeyFields->setVisible(m_keys.isEmpty());
    showKey();
}

QWidget *KeyDialog::makeNewKeyFields()
{
    QPushButton *make = primaryButton(tr("Make a key"), u"makeKey"_s);
    for (QLineEdit *field : {m_passphrase, m_repeated})
        field->setEchoMode(QLineEdit::Password);
    connect(make, &QPushButton::clicked, this, &KeyDialog::makeKey);
    return panel(
        {},
        column({row({stretched(captioned(tr("Passphrase, which locks the key"), m_passphrase)),
                     stretched(captioned(tr("The same again"), m_repeated)), column({stretch(), make})},
                    8)}));
}

void KeyDialog::makeKey()
{
    if (const bool isBeingMade = !m_newKeyFields->isEnabled(); isBeingMade)
        return;
    if (m_passphrase->text() != m_repeated->text())
        return say(Tone::Warning, tr("The two passphrases differ."));
    m_newKeyFields->setEnabled(false);
    core::Background::runFor(this, [this, folder = ssh::userKeyFolder(), passphrase = m_passphrase->text()] {
        return [this, made = ssh::makeKey(folder, passphrase)] {
            m_newKeyFields->setEnabled(true);
            m_newKeyFields->setVisible(!made);
            take(made);
        };
    });
}

void KeyDialog::take(const core::Result<ssh::UserKey> &key)
{
    say(Tone::Danger, errorMessage(key));
    if (!key)
        return;
    const qsizetype index = std::ranges::find(m_keys, key->path, &ssh::UserKey::path) - m_keys.begin();
    if (index == m_keys.size()) {
        m_keys << *key;
        m_choice->addItem(QDir::toNativeSeparators(key->path));
    }
    m_choice->setCurrentIndex(static_cast<int>(index));
}

void KeyDialog::showKey()
{
    const ssh::UserKey key = m_keys.value(m_choice->currentIndex());
    m_publicHalf->setPlainText(key.publicLine);
    m_copy->setEnabled(!key.path.isEmpty());
    m_install->setEnabled(!key.path.isEmpty());
}

bool KeyDialog::isConnected() const
{
    slurm::ClusterSession *session = m_workspace.sessionOf(m_profile.key());
    return session && session->connection().state() == ssh::Connection::State::Open;
}

void KeyDialog::install()
{
    if (!isConnected())
        return say(Tone::Warning, tr("The connection has ended. Log in with your password first."));
    keepChoice();
    ssh::installKey(
        m_workspace.sessionOf(m_profile.key())->connection(), m_keys[m_choice->currentIndex()], this,
        [this](const core::Result<void> &installed) {
            if (!installed)
                return say(Tone::Danger, installed.error().message);
            say(Tone::Success,
                tr("Installed, and your next login uses it. If the cluster still asks for your "
                   "password then, the centre takes keys only through its portal, or wants both."));
        });
}

void KeyDialog::keepChoice()
{
    // Its password may have been kept while this was open.
    if (const slurm::ClusterSession *session = m_workspace.sessionOf(m_profile.key()))
        m_profile = session->profile();
    m_profile.destination.keyFile = m_keys[m_choice->currentIndex()].path;
    m_workspace.saveCluster(m_profile);
}

void KeyDialog::accept()
{
    // Enter in a passphrase field comes here.
    if (m_newKeyFields->isVisible() && (m_keys.isEmpty() || m_newKeyFields->isAncestorOf(focusWidget())))
        return makeKey();
    keepChoice();
    QDialog::accept();
    m_workspace.connectTo(m_profile);
}

void KeyDialog::say(Tone tone, const QString &message)
{
    m_banner->clear();
    m_banner->post(tone, message);
}

} // namespace gui
