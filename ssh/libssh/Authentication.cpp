#include "ssh/libssh/Handles.h"
#include "ssh/libssh/Login.h"

#include <QFile>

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

class Authenticator
{
public:
    Authenticator(ssh_session session, const HostConfig &config, const Asker &ask)
        : m_session(session)
        , m_config(config)
        , m_ask(ask)
        , m_keyFiles(config.identityFiles)
        , m_agentLeft(config.useKeys && !config.agentSocket.isEmpty())
    {
        m_keyFiles.removeIf([&](const QString &file) { return !config.useKeys || !QFile::exists(file); });
    }

    Result<void> run()
    {
        int result = patiently([this] { return ssh_userauth_none(m_session, nullptr); });
        m_notice = QString::fromUtf8(TextHandle(ssh_get_issue_banner(m_session)).get()).trimmed();
        while (result == SSH_AUTH_DENIED || result == SSH_AUTH_PARTIAL) {
            const int methods = ssh_userauth_list(m_session, nullptr);
            const std::optional<int> next = tryNext(methods);
            if (!next)
                return refusal(methods);
            result = *next;
        }
        if (result == cancelledByUser)
            return failure(Error::Kind::Cancelled, Tr::tr("The login was cancelled."));
        if (result != SSH_AUTH_SUCCESS) {
            return failure(
                Error::Kind::Login,
                Tr::tr("%1 ended the login: %2. Check the user name, then try again.")
                    .arg(m_config.hostName, QString::fromUtf8(ssh_get_error(m_session)).trimmed()));
        }
        return {};
    }

private:
    std::optional<int> tryNext(int methods)
    {
        if (methods & SSH_AUTH_METHOD_PUBLICKEY) {
            if (m_agentLeft && !m_config.identitiesOnly)
                return tryAgent();
            if (!m_keyFiles.isEmpty())
                return tryKeyFile(m_keyFiles.takeFirst());
        }
        if (m_rejectedSecrets >= attemptsPerSecret)
            return std::nullopt;
        if (methods & SSH_AUTH_METHOD_INTERACTIVE && m_config.useInteractive && m_interactiveAsks)
            return tryInteractive();
        if (methods & SSH_AUTH_METHOD_PASSWORD && m_config.usePassword)
            return tryPassword();
        return std::nullopt;
    }

    tl::unexpected<Error> refusal(int methods) const
    {
        const bool takesSecrets = methods & (SSH_AUTH_METHOD_PASSWORD | SSH_AUTH_METHOD_INTERACTIVE);
        const QString advice = m_rejectedSecrets > 0 || takesSecrets
            ? Tr::tr("Check the user name and the password.")
            : Tr::tr("It takes keys only, and accepted none of yours. Check the user name, and that the "
                     "centre has your public key.");
        return failure(
            Error::Kind::Login,
            Tr::tr("%1 refused the login of “%2”. %3").arg(m_config.hostName, m_config.user, advice));
    }

    Answer ask(const QString &instruction, const QList<Prompt::Question> &questions)
    {
        QStringList paragraphs{std::exchange(m_notice, {}), instruction.trimmed()};
        paragraphs.removeAll(QString());
        return m_ask({Prompt::Kind::Secret, m_config.user + u'@' + m_config.hostName,
                      paragraphs.join(u"\n\n"), questions});
    }

    int noteOutcomeOfSecret(int result)
    {
        if (result == SSH_AUTH_DENIED) {
            ++m_rejectedSecrets;
            m_notice = Tr::tr("That was not accepted. Try again.");
        }
        return result;
    }

    int tryAgent()
    {
        m_agentLeft = false;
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
    bool serverMayAccept(const QString &file) const
    {
        ssh_key rawKey = nullptr;
        ssh_pki_import_pubkey_file(QFile::encodeName(file + u".pub"_s).constData(), &rawKey);
        const KeyHandle key(rawKey);
        return !key
            || patiently([&] { return ssh_userauth_try_publickey(m_session, nullptr, key.get()); })
            == SSH_AUTH_SUCCESS;
    }

    int tryKeyFile(const QString &file)
    {
        KeyHandle key = readPrivateKey(file, u""_s);
        if (!key && !serverMayAccept(file))
            return SSH_AUTH_DENIED;
        // Under IdentitiesOnly the agent may still hold this very key, unlocked.
        if (const int result = !key && m_agentLeft ? tryAgent() : SSH_AUTH_DENIED; result != SSH_AUTH_DENIED)
            return result;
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
        return key ? patiently([&] { return ssh_userauth_publickey(m_session, nullptr, key.get()); })
                   : SSH_AUTH_DENIED;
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
                m_notice = (m_notice + instruction).trimmed();
                continue;
            }
            m_interactiveAsks = true;
            const Answer answer = ask(instruction, questions);
            if (!answer)
                return cancelledByUser;
            for (int i = 0; i < questions.size(); ++i)
                ssh_userauth_kbdint_setanswer(m_session, i, qUtf8Printable(answer->value(i)));
        }
        return m_interactiveAsks ? noteOutcomeOfSecret(result) : result;
    }

    ssh_session m_session;
    const HostConfig &m_config;
    const Asker &m_ask;
    QStringList m_keyFiles;
    bool m_agentLeft;
    /// Some servers offer the method and then have nothing to ask.
    bool m_interactiveAsks = true;
    int m_rejectedSecrets = 0;
    /// Shown above the next prompt.
    QString m_notice;
};

} // namespace

Result<void> authenticate(ssh_session session, const HostConfig &config, const Asker &ask)
{
    return Authenticator(session, config, ask).run();
}

} // namespace ssh
