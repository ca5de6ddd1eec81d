// Runs the converter on the job's file, and gathers what it writes.
#include "conversion.h"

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

enum { POLL_MILLISECONDS = 50, POLLS_TO_HALFWAY = 20, READ_SIZE = 1 << 16 };

// Returns an error number.
static int spawn(const char *program, const char *path, int output, pid_t *child) {
    char *const arguments[] = {(char *)program, (char *)path, NULL};
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error) return error;
    error = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    // What a crash prints would be a second, less useful message.
    if (!error)
        error = posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    if (!error) error = posix_spawn(child, program, &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

// assimp's C interface tells nothing of its progress, so the bar creeps on with time.
static void gather(import_job *job, int source, byte_buffer *output) {
    for (size_t polls = 0;
         job_check(job, ettin_import_report(job->import, CONVERTED * (float)polls /
                                                             (float)(polls + POLLS_TO_HALFWAY)));) {
        if (poll(&(struct pollfd){.fd = source, .events = POLLIN}, 1, POLL_MILLISECONDS) <= 0) {
            polls++;
            continue;
        }
        if (!JOB_RESERVE(job, output->data, output->capacity, (size_t)output->size + READ_SIZE))
            return;
        const ssize_t count =
            read(source, output->data + output->size, output->capacity - output->size);
        if (count == 0 || (count < 0 && errno != EINTR)) return;
        if (count > 0) output->size += (uint32_t)count;
    }
}

bool run_converter(import_job *job, const char *program, byte_buffer *output) {
    // Unlike a pipe in POSIX.1-2008, a socket pair can be closed on exec from the start, so no
    // program that another thread runs holds it open.
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return job_fail(job, ETTIN_IO_ERROR, "cannot run %s: %s", program, strerror(errno));
    pid_t child = 0;
    const int error = spawn(program, job->path, ends[1], &child);
    close(ends[1]);
    if (error) {
        job_fail(job, ETTIN_UNSUPPORTED, "cannot run %s: %s", program, strerror(error));
    } else {
        gather(job, ends[0], output);
        if (!job_ok(job)) kill(child, SIGKILL);
        // A host may reap children itself, so the output, not the exit status, tells the outcome.
        while (waitpid(child, NULL, 0) < 0 && errno == EINTR) continue;
    }
    close(ends[0]);
    return job_ok(job);
}
