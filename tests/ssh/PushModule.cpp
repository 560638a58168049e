// A PAM module that behaves like a centre's push service: it shows a menu, and then takes its time.

#include <security/pam_ext.h>
#include <security/pam_modules.h>

#include <chrono>
#include <cstdlib>
#include <string_view>
#include <thread>

// NOLINTBEGIN(readability-identifier-naming): PAM looks these names up.
extern "C" int pam_sm_authenticate(pam_handle_t *pamh, int, int, const char **)
{
    char *reply = nullptr;
    pam_prompt(pamh, PAM_PROMPT_ECHO_ON, &reply,
               "Two-factor login\n\n 1. Push to <b>phone</b>\n\nPasscode or option (1-1): ");
    const bool wantsPush = reply && reply == std::string_view("1");
    std::free(reply);
    if (!wantsPush)
        return PAM_AUTH_ERR;
    std::this_thread::sleep_for(std::chrono::seconds(5));
    return PAM_SUCCESS;
}

extern "C" int pam_sm_setcred(pam_handle_t *, int, int, const char **)
{
    return PAM_SUCCESS;
}
// NOLINTEND(readability-identifier-naming)
