// Helper programs, through posix_spawn.
#include "importing/helper.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration)

enum { POLL_MILLISECONDS = 50 };

// Another thread may be unloading other plugins, so this reads none of their names, and counts
// down as the list would shift.
static const char *find_program(import_job *job, const char *plugin_name, const char *program) {
    ettin_plugin_info plugin;
    uint32_t count = 0;
    while (ettin_root_plugin_at(job->root, count, &plugin)) count++;
    while (count--) {
        if (!ettin_root_plugin_at(job->root, count, &plugin) || plugin.name != plugin_name ||
            !plugin.path)
            continue;
        const int folder_length = (int)(path_file_name(plugin.path) - plugin.path);
        return job_format(job, "%.*s%s", folder_length, plugin.path, program);
    }
    job_fail(job, ETTIN_UNSUPPORTED, "%s cannot find %s when it is linked statically", plugin_name,
             program);
    return NULL;
}

// Returns an error number.
static int spawn(const char *path, const char *argument, int socket, pid_t *child) {
    char *const arguments[] = {(char *)path, (char *)argument, NULL};
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error) return error;
    error = posix_spawn_file_actions_adddup2(&actions, socket, STDOUT_FILENO);
    if (!error) error = posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO);
    // What a crash prints would be a second, less useful message.
    if (!error)
        error = posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    if (!error) error = posix_spawn(child, path, &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

bool helper_start(import_helper *helper, import_job *job, const char *plugin, const char *program,
                  const char *argument) {
    const char *path = find_program(job, plugin, program);
    if (!path) return false;
    // Unlike a pipe in POSIX.1-2008, a socket pair can be closed on exec from the start, so no
    // program that another thread runs holds it open.
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return job_fail(job, ETTIN_IO_ERROR, "cannot run %s: %s", path, strerror(errno));
    pid_t child = 0;
    const int error = spawn(path, argument, ends[1], &child);
    close(ends[1]);
    if (error) {
        close(ends[0]);
        return job_fail(job, ETTIN_UNSUPPORTED, "cannot run %s: %s", path, strerror(error));
    }
    *helper = (import_helper){job, child, ends[0]};
    return true;
}

void helper_send(const import_helper *helper, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t sent =
            send(helper->socket, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) return;
        if (sent > 0) done += (size_t)sent;
    }
}

bool helper_read(const import_helper *helper, void *bytes, size_t capacity, size_t *count) {
    *count = 0;
    if (poll(&(struct pollfd){helper->socket, POLLIN}, 1, POLL_MILLISECONDS) <= 0) return true;
    const ssize_t result = read(helper->socket, bytes, capacity);
    if (result > 0) *count = (size_t)result;
    return result > 0 || (result < 0 && errno == EINTR);
}

void helper_stop(import_helper *helper) {
    if (!helper->job) return;
    if (!job_ok(helper->job)) kill(helper->process, SIGKILL);
    shutdown(helper->socket, SHUT_RDWR); // even if a fork of the host has a copy
    // A host may reap children itself, so the output, not the exit status, tells the outcome.
    while (waitpid(helper->process, NULL, 0) < 0 && errno == EINTR) continue;
    close(helper->socket);
    *helper = (import_helper){0};
}
