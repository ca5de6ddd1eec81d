// Runs the converter on the job's file, and gathers what it writes.
#include "conversion.h"

#include "protocol.h"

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
static int spawn(const char *program, const char *name, int socket, pid_t *child) {
    char *const arguments[] = {(char *)program, (char *)name, NULL};
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error) return error;
    error = posix_spawn_file_actions_adddup2(&actions, socket, STDOUT_FILENO);
    if (!error) error = posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO);
    // What a crash prints would be a second, less useful message.
    if (!error)
        error = posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    if (!error) error = posix_spawn(child, program, &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

typedef struct {
    import_job *job;
    int socket;
    byte_buffer *output; // what has been read, less the lines that have been heeded
    bool has_model;
} conversation;

// If the converter has died, the next read finds that out.
static void send_all(const conversation *talk, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t sent =
            send(talk->socket, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) return;
        if (sent > 0) done += (size_t)sent;
    }
}

static void send_file(const conversation *talk, const char *name) {
    import_job *job = talk->job;
    char *path = NULL;
    const ettin_status status =
        *name ? ettin_import_locate_as(job->import, name, ETTIN_USE_DATA, &path) : ETTIN_OK;
    file_size size = status == ETTIN_FORBIDDEN ? FILE_FORBIDDEN : FILE_MISSING;
    import_pool pool = {0};
    ettin_bytes file = {0};
    if (status != ETTIN_NOT_FOUND && status != ETTIN_FORBIDDEN && job_check(job, status) &&
        (is_obj(job->path) ? job_read_text : job_read)(job, &pool, path ? path : job->path,
                                                       IMPORT_MAX_FILE_BYTES, &file))
        size = (file_size)file.size;
    if (job_ok(job)) {
        send_all(talk, &size, sizeof size);
        send_all(talk, file.data, file.size);
    }
    pool_release(job, &pool);
    ettin_free(job->root, path);
}

static void heed_lines(conversation *talk) {
    import_job *job = talk->job;
    byte_buffer *output = talk->output;
    for (char *end = NULL, *line = output->data;
         job_ok(job) && !talk->has_model && (end = memchr(line, '\n', output->size));) {
        *end = '\0';
        if (*line == MARK_WARNING) job_warn(job, "%s", line + 1);
        if (*line == MARK_BAD_FILE) job_refuse(job, "%s", line + 1);
        if (*line == MARK_TOO_LARGE) job_fail(job, ETTIN_TOO_LARGE, "%s", line + 1);
        if (*line == MARK_OPEN) send_file(talk, line + 1);
        talk->has_model = *line == MARK_MODEL;
        output->size -= (uint32_t)(end + 1 - line);
        memmove(line, end + 1, output->size);
    }
}

// assimp's C interface tells nothing of its progress, so the bar creeps on with time.
static void converse(conversation *talk) {
    import_job *job = talk->job;
    byte_buffer *output = talk->output;
    for (size_t polls = 0;
         job_ok(job) &&
         job_check(job, ettin_import_report(job->import, CONVERTED * (float)polls /
                                                             (float)(polls + POLLS_TO_HALFWAY)));) {
        if (poll(&(struct pollfd){talk->socket, POLLIN}, 1, POLL_MILLISECONDS) <= 0) {
            polls++;
            continue;
        }
        if (!JOB_RESERVE(job, output->data, output->capacity, (size_t)output->size + READ_SIZE))
            return;
        const ssize_t count =
            read(talk->socket, output->data + output->size, output->capacity - output->size);
        if (count == 0 || (count < 0 && errno != EINTR)) break;
        if (count < 0) continue;
        output->size += (uint32_t)count;
        if (job_spend(job, (uint64_t)count)) heed_lines(talk);
    }
    if (!talk->has_model)
        job_refuse(job, "assimp crashed on it, or passed its limit of time or memory");
}

bool run_converter(import_job *job, const char *program, byte_buffer *model) {
    // Unlike a pipe in POSIX.1-2008, a socket pair can be closed on exec from the start, so no
    // program that another thread runs holds it open.
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return job_fail(job, ETTIN_IO_ERROR, "cannot run %s: %s", program, strerror(errno));
    pid_t child = 0;
    const int error = spawn(program, path_file_name(job->path), ends[1], &child);
    close(ends[1]);
    if (error) {
        job_fail(job, ETTIN_UNSUPPORTED, "cannot run %s: %s", program, strerror(error));
    } else {
        converse(&(conversation){job, ends[0], model});
        if (!job_ok(job)) kill(child, SIGKILL);
        // A host may reap children itself, so the output, not the exit status, tells the outcome.
        while (waitpid(child, NULL, 0) < 0 && errno == EINTR) continue;
    }
    close(ends[0]);
    return job_ok(job);
}
