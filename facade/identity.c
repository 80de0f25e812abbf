#include "facade/identity.h"

#include <fcntl.h>
#include <openssl/x509.h>
#include <sodium.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/file.h"
#include "base/net/endpoint.h"
#include "base/text.h"

enum { SMALL_FILE = 4096 };

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

char *identity_read_first_line(const char *path, problem_t *problem)
{
    buffer_t contents = {0};
    char *line = NULL;
    if (file_read(path, SMALL_FILE, &contents, problem)) {
        const char *text = (const char *)contents.items;
        if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
            text += strlen(BYTE_ORDER_MARK);
        line = memory_copy(text, strcspn(text, "\r\n"));
    }
    vector_free(&contents);
    return line;
}

char *identity_read_password(const char *path, problem_t *problem)
{
    char *password = identity_read_first_line(path, problem);
    if (!password || (*password && text_is_line(password, strlen(password))))
        return password;
    problem_set(problem, "%s: the first line should be the password, in UTF-8", path);
    free(password);
    return NULL;
}

static char *secrets_folder(problem_t *problem)
{
    char *folder = file_user_path("XDG_DATA_HOME", ".local/share", "identities");
    if (!folder)
        problem_set(problem, "nowhere to keep your identity: set HOME or XDG_DATA_HOME");
    return folder;
}

static bool make_secret(const char *path, problem_t *problem)
{
    uint8_t secret[SECRET_SIZE];
    char line[2 * SECRET_SIZE + 1];
    randombytes_buf(secret, sizeof secret);
    sodium_bin2hex(line, sizeof line, secret, sizeof secret);
    line[sizeof line - 1] = '\n';
    return file_replace(path, (bytes_t){(uint8_t *)line, sizeof line}, 0600, problem);
}

static bool read_secret(const char *path, uint8_t secret[SECRET_SIZE], problem_t *problem)
{
    char *line = identity_read_first_line(path, problem);
    if (!line)
        return false;
    size_t size;
    bool whole = sodium_hex2bin(secret, SECRET_SIZE, line, strlen(line), " ", &size, NULL) == 0 &&
                 size == SECRET_SIZE;
    free(line);
    return whole || problem_set(problem,
                                "%s: this identity is damaged; restore it, or delete it and ask "
                                "the host to reset your name",
                                path);
}

static bool find_secret(const char *kind, const char *server, uint8_t secret[SECRET_SIZE],
                        problem_t *problem)
{
    char *folder = secrets_folder(problem);
    bool done = folder && file_make_folders(folder, 0700, problem);
    if (done) {
        char *path = text_format("%s/%s-%s", folder, kind, server);
        // Two windows opened at once must end with the same secret.
        int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        if (lock >= 0)
            flock(lock, LOCK_EX);
        done = (access(path, F_OK) == 0 || make_secret(path, problem)) &&
               read_secret(path, secret, problem);
        if (lock >= 0)
            close(lock);
        free(path);
    }
    free(folder);
    return done;
}

bool identity_for_invite(const invite_t *invite, uint8_t secret[SECRET_SIZE], problem_t *problem)
{
    if (*invite->pin.hex)
        return find_secret("pin", invite->pin.hex, secret, problem);
    return find_secret(invite->secure ? "wss" : "ws", address_format(&invite->address).text, secret,
                       problem);
}

bool identity_for_folder(const char *data, uint8_t secret[SECRET_SIZE], problem_t *problem)
{
    char *path = text_format("%s/" ENDPOINT_CERTIFICATE, data);
    X509 *certificate = invite_read_certificate(path, problem);
    bool done = certificate && find_secret("pin", invite_pin(certificate).hex, secret, problem);
    X509_free(certificate);
    free(path);
    return done;
}
