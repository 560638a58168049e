#include "ssh/channel/Logging.h"
#include "ssh/transport/libssh/AgentRelay.h"
#include "ssh/transport/libssh/Handles.h"
#include "ssh/transport/libssh/Login.h"

#include <QFile>
#include <QLocale>

namespace ssh {
namespace {

constexpr int attemptsPerSecret = 3;
/// Beside libssh's SSH_AUTH_ results.
constexpr int cancelledByUser = -100;

/// Even a blocking call gives up with "again" while the server waits, say for a push to be approved.
int patiently(const std::function<int()> &call)
{
    int result = call();
    while (result == SSH_AUTH_AGAIN)
        result = call();
    return result;
}

/// The certificate, or else the public key. Null if there is no such file.
KeyHandle readPublicPart(const Identity &identity)
{
    ssh_key key = nullptr;
    const QString path =
        identity.certificateFile.isEmpty() ? identity.keyFile + u".pub"_s : identity.certificateFile;
    ssh_pki_import_pubkey_file(QFile::encodeName(path).constData(), &key);
    return KeyHandle(key);
}

QString describeExpiredCertificate(const QList<Identity> &identities)
{
    for (const Identity &identity : identities) {
        const QDateTime expiry = identity.expiry();
        if (expiry.isValid() && expiry < QDateTime::currentDateTime())
            return Tr::tr("Your certificate %1 expired on %2. Get a new one from your centre.")
                .arg(identity.certificateFile, QLocale().toString(expiry, QLocale::ShortFormat));
    }
    return {};
}

class Authenticator
{
public:
    Authenticator(ssh_session session, const HostConfig &config, const AgentRelay &agent, const Asker &ask)
        : m_session(session)
        , m_config(config)
        , m_agent(agent)
        , m_ask(ask)
        , m_identities(agent.identities())
        , m_agentLeft(agent.hasAgent())
    {
    }

    Result<void> run()
    {
        int result = patiently([this] { return ssh_userauth_none(m_session, nullptr); });
        m_notice = QString::fromUtf8(TextHandle(ssh_get_issue_banner(m_session)).get()).trimmed();
        if (!m_notice.isEmpty())
            m_ask({Prompt::Kind::Banner, account(), m_notice});
        while (result == SSH_AUTH_DENIED || result == SSH_AUTH_PARTIAL) {
            const int methods = ssh_userauth_list(m_session, nullptr);
            const std::optional<int> next = tryNext(methods);
            if (!next)
                return refusal(methods);
            result = *next;
            qCDebug(lcLogin) << m_config.title() << "offers methods" << methods << "and answered" << result;
        }
        if (result == cancelledByUser)
            return failure(Error::Kind::Cancelled, Tr::tr("The login was cancelled."));
        if (result != SSH_AUTH_SUCCESS) {
            // A server that hangs up on purpose says why; else it was the network.
            const QString said = QString::fromUtf8(ssh_get_error(m_session)).trimmed();
            if (!said.contains(u"SSH_MSG_DISCONNECT") && !m_secretInDoubt)
                return failure(Error::Kind::Network,
                               Tr::tr("The connection to %1 broke during the login.").arg(m_config.title()));
            return failure(Error::Kind::Login,
                           Tr::tr("%1 ended the login: %2. Check the user name, then try again.")
                               .arg(m_config.title(), said.section(u':', -1).trimmed()));
        }
        return {};
    }

private:
    QString account() const { return m_config.user + u'@' + m_config.title(); }

    std::optional<int> tryNext(int offered)
    {
        const bool mayAsk = m_rejectedSecrets < attemptsPerSecret;
        for (const HostConfig::Method method : m_config.methods) {
            using enum HostConfig::Method;
            if (method == Key && offered & SSH_AUTH_METHOD_PUBLICKEY) {
                if (m_agentLeft)
                    return tryAgent();
                if (!m_identities.isEmpty())
                    return tryIdentity(m_identities.takeFirst());
            }
            if (method == Interactive && offered & SSH_AUTH_METHOD_INTERACTIVE && mayAsk && m_interactiveAsks)
                return tryInteractive();
            if (method == Password && offered & SSH_AUTH_METHOD_PASSWORD && mayAsk)
                return tryPassword();
        }
        return std::nullopt;
    }

    QString advice(int offered) const
    {
        if (const QString expired = describeExpiredCertificate(m_agent.identities()); !expired.isEmpty())
            return expired;
        if (const QStringList unset = m_config.identityFiles.filter(u"${"_s); !unset.isEmpty())
            return Tr::tr("Your ssh_config names the key %1, but that variable is not set for Jobsmith. "
                          "Start it from your terminal, or write the path out.")
                .arg(unset.first());
        if (const auto putty = std::ranges::find_if(m_config.identityFiles, isPuttyKey);
            putty != m_config.identityFiles.end() && m_rejectedSecrets == 0)
            return advisePuttyKey(*putty);
        if (m_rejectedSecrets > 0)
            return Tr::tr("Check the user name and the password.");
        if (offered & SSH_AUTH_METHOD_GSSAPI_MIC)
            return Tr::tr("It takes Kerberos, which needs the system's ssh.");
        if (offered & (SSH_AUTH_METHOD_PASSWORD | SSH_AUTH_METHOD_INTERACTIVE))
            return Tr::tr("Check the user name, and which methods your ssh_config allows.");
        if (m_agent.identities().isEmpty() && !m_agent.hasAgent())
            return Tr::tr("It takes no password. It wants an SSH key, and this computer has none yet.");
        return Tr::tr("It takes keys only, and accepted none of yours. Check the user name, and that the "
                      "centre has your public key.");
    }

    tl::unexpected<Error> refusal(int offered) const
    {
        Error::Kind kind = Error::Kind::Login;
        if (m_rejectedSecrets == 0 && offered & SSH_AUTH_METHOD_GSSAPI_MIC)
            kind = Error::Kind::NeedsSystemSsh;
        else if (m_rejectedSecrets == 0 && offered == SSH_AUTH_METHOD_PUBLICKEY)
            kind = Error::Kind::NeedsKey;
        return failure(
            kind,
            Tr::tr("%1 refused the login of “%2”. %3").arg(m_config.title(), m_config.user, advice(offered)));
    }

    Answer ask(const QString &instruction, const QList<Prompt::Question> &questions)
    {
        // Where a password is the way in without a certificate, say why it has come to that.
        QString expired;
        if (!m_hasAsked)
            expired = describeExpiredCertificate(m_agent.identities());
        m_hasAsked = true;
        QStringList paragraphs{std::exchange(m_notice, {}), expired, instruction.trimmed()};
        paragraphs.removeAll(QString());
        return m_ask({Prompt::Kind::Secret, account(), paragraphs.join(u"\n\n"), questions});
    }

    int noteOutcomeOfSecret(int result)
    {
        m_secretInDoubt = result == SSH_AUTH_ERROR;
        if (result == SSH_AUTH_DENIED) {
            ++m_rejectedSecrets;
            m_notice = Tr::tr("That was not accepted. Try again.");
        }
        return result;
    }

    int tryAgent()
    {
        m_agentLeft = false;
        ssh_set_agent_socket(m_session, static_cast<socket_t>(m_agent.socketForLibssh()));
        const int result = patiently([this] { return ssh_userauth_agent(m_session, nullptr); });
        return result == SSH_AUTH_ERROR && ssh_is_connected(m_session) ? SSH_AUTH_DENIED : result;
    }

    static KeyHandle readPrivateKey(const QString &file, const QString &passphrase)
    {
        ssh_key key = nullptr;
        ssh_pki_import_privkey_file(QFile::encodeName(file).constData(), qUtf8Printable(passphrase), nullptr,
                                    nullptr, &key);
        return KeyHandle(key);
    }

    /// Spares the user the passphrase of a key that the server would not take anyway.
    bool serverMayAccept(const KeyHandle &key) const
    {
        return !key
            || patiently([&] { return ssh_userauth_try_publickey(m_session, nullptr, key.get()); })
            == SSH_AUTH_SUCCESS;
    }

    int tryIdentity(const Identity &identity)
    {
        const QString &file = identity.keyFile;
        if (m_agent.holds(identity) || identity.isOnSecurityKey() || file.endsWith(u".pub")
            || !QFile::exists(file) || isPuttyKey(file))
            return SSH_AUTH_DENIED;
        const KeyHandle publicPart = readPublicPart(identity);
        KeyHandle key = readPrivateKey(file, u""_s);
        if (!key && !serverMayAccept(publicPart))
            return SSH_AUTH_DENIED;
        for (int attempt = 0; !key && attempt < attemptsPerSecret; ++attempt) {
            const Answer answer =
                ask(attempt ? Tr::tr("That passphrase does not unlock the key. Try again.") : QString(),
                    {{Tr::tr("Passphrase for %1:").arg(file)}});
            if (!answer)
                return cancelledByUser;
            // As in OpenSSH, no passphrase means "go on without this key".
            if (answer->value(0).isEmpty())
                break;
            key = readPrivateKey(file, answer->value(0));
        }
        if (key && !identity.certificateFile.isEmpty()
            && ssh_pki_copy_cert_to_privkey(publicPart.get(), key.get()) != SSH_OK)
            return SSH_AUTH_DENIED;
        if (!key)
            return SSH_AUTH_DENIED;
        return patiently([&] { return ssh_userauth_publickey(m_session, nullptr, key.get()); });
    }

    int tryPassword()
    {
        const Answer answer = ask({}, {{Tr::tr("Password:")}});
        if (!answer)
            return cancelledByUser;
        return noteOutcomeOfSecret(patiently(
            [&] { return ssh_userauth_password(m_session, nullptr, qUtf8Printable(answer->value(0))); }));
    }

    int tryInteractive()
    {
        const auto step = [this] {
            return patiently([this] { return ssh_userauth_kbdint(m_session, nullptr, nullptr); });
        };
        m_interactiveAsks = false;
        int result = step();
        for (; result == SSH_AUTH_INFO; result = step()) {
            const QString instruction = QString::fromUtf8(ssh_userauth_kbdint_getname(m_session)) + u'\n'
                + QString::fromUtf8(ssh_userauth_kbdint_getinstruction(m_session));
            QList<Prompt::Question> questions;
            for (int i = 0; i < ssh_userauth_kbdint_getnprompts(m_session); ++i) {
                char echo = 0;
                const QString text = QString::fromUtf8(ssh_userauth_kbdint_getprompt(m_session, i, &echo));
                questions << Prompt::Question{text.trimmed(), echo != 0};
            }
            if (questions.isEmpty()) {
                if (!instruction.trimmed().isEmpty())
                    sendOnErrand(instruction.trimmed());
                continue;
            }
            m_interactiveAsks = true;
            const Answer answer = ask(instruction, questions);
            if (!answer)
                return cancelledByUser;
            for (int i = 0; i < questions.size(); ++i)
                ssh_userauth_kbdint_setanswer(m_session, i, qUtf8Printable(answer->value(i)));
        }
        // What lets us in without a question has asked elsewhere, as a push to a phone does.
        if (!m_interactiveAsks && (result == SSH_AUTH_SUCCESS || result == SSH_AUTH_PARTIAL))
            sendOnErrand(Tr::tr("The login was approved."));
        if (m_interactiveAsks)
            return noteOutcomeOfSecret(result);
        return result;
    }

    void sendOnErrand(const QString &instruction)
    {
        m_notice = instruction;
        m_ask({Prompt::Kind::Errand, account(), instruction});
    }

    ssh_session m_session;
    const HostConfig &m_config;
    const AgentRelay &m_agent;
    const Asker &m_ask;
    QList<Identity> m_identities;
    bool m_agentLeft;
    /// Some servers offer the method and then have nothing to ask.
    bool m_interactiveAsks = true;
    int m_rejectedSecrets = 0;
    /// The connection broke before the server's verdict, so the secret must not be sent again unasked.
    bool m_secretInDoubt = false;
    bool m_hasAsked = false;
    /// Shown above the next prompt.
    QString m_notice;
};

} // namespace

Result<void> authenticate(ssh_session session, const HostConfig &config, const AgentRelay &agent,
                          const Asker &ask)
{
    return Authenticator(session, config, agent, ask).run();
}

} // namespace ssh
