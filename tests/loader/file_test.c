// Files and folders, with UTF-8 paths on every platform.
#include "sandbox.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifndef _WIN32
#include <signal.h>
#include <sys/resource.h>
#endif

static void expect_contents(sandbox *box, const char *name, const char *data, size_t size) {
    ettin_bytes bytes;
    assert_ok(ettin_file_read(box->root, path_of(box, name).text, size, &bytes));
    assert_int_equal(bytes.size, size);
    assert_memory_equal(bytes.data, data, size + 1);
    ettin_free(box->root, bytes.data);
}

static void bytes_come_back_as_they_were_written(void **state) {
    static const char data[] = "a\r\n\0\x1A\n";
    sandbox *box = *state;
    put_text(box, "Žluť 場景/❤.bin", "something longer, to be replaced");
    put_bytes(box, "Žluť 場景/❤.bin", data, sizeof data - 1);
    expect_contents(box, "Žluť 場景/❤.bin", data, sizeof data - 1);
    put_bytes(box, "empty", NULL, 0);
    expect_contents(box, "empty", "", 0);
}

static void what_cannot_be_read_or_written_is_named(void **state) {
    sandbox *box = *state;
    ettin_root *root = box->root;
    const path_text file = put_text(box, "four", "1234");
    ettin_bytes bytes;
    assert_failure(box, ettin_file_read(root, file.text, 3, &bytes), ETTIN_TOO_LARGE,
                   "four has 4 bytes; the limit is 3");
    assert_null(bytes.data);
    assert_failure(box, ettin_file_read(root, path_of(box, "four/five").text, 9, &bytes),
                   ETTIN_NOT_FOUND, "four/five");
    assert_int_equal(ettin_file_read(root, box->folder.text, 9, &bytes), ETTIN_IO_ERROR);
    assert_failure(box, ettin_file_write(root, path_of(box, "absent/a").text, "", 0),
                   ETTIN_NOT_FOUND, "cannot write ");
    assert_int_equal(ettin_file_write(root, box->folder.text, "", 0), ETTIN_IO_ERROR);
    assert_failure(box, ettin_folder_create(root, file.text), ETTIN_IO_ERROR, "make the folder");

    char endless[2 * ETTIN_MAX_PATH] = "";
    memset(endless, 'x', sizeof endless - 1);
    memcpy(endless, file.text, strlen(file.text));
    assert_int_equal(ettin_file_read(root, endless, 9, &bytes), ETTIN_TOO_LARGE);
    assert_int_equal(ettin_file_write(root, endless, "", 0), ETTIN_TOO_LARGE);
}

static void null_arguments_are_refused(void **state) {
    ettin_root *root = ((sandbox *)*state)->root;
    ettin_bytes bytes;
    char **paths = NULL;
    assert_int_equal(ettin_file_read(NULL, "a", 9, &bytes), ETTIN_INVALID);
    assert_int_equal(ettin_file_read(root, NULL, 9, &bytes), ETTIN_INVALID);
    assert_int_equal(ettin_file_read(root, "a", 9, NULL), ETTIN_INVALID);
    assert_int_equal(ettin_file_write(NULL, "a", "", 0), ETTIN_INVALID);
    assert_int_equal(ettin_file_write(root, NULL, "", 0), ETTIN_INVALID);
    assert_int_equal(ettin_file_write(root, "a", NULL, 1), ETTIN_INVALID);
    assert_int_equal(ettin_folder_create(NULL, "a"), ETTIN_INVALID);
    assert_int_equal(ettin_folder_create(root, NULL), ETTIN_INVALID);
    assert_int_equal(ettin_folder_list(NULL, ".", "a", &paths), ETTIN_INVALID);
    assert_int_equal(ettin_folder_list(root, NULL, "a", &paths), ETTIN_INVALID);
    assert_int_equal(ettin_folder_list(root, ".", NULL, &paths), ETTIN_INVALID);
    assert_int_equal(ettin_folder_list(root, ".", "a", NULL), ETTIN_INVALID);
}

static void a_folder_lists_its_files_of_one_extension_in_order(void **state) {
    sandbox *box = *state;
    static const char *const names[] = {"場.material", "b.MATERIAL", "a.material", "a.mesh",
                                        "folder.material/c.material"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) put_text(box, names[i], "");
    char **paths = NULL;
    ettin_status status = ETTIN_OUT_OF_MEMORY;
    for (long failing = 0; status == ETTIN_OUT_OF_MEMORY; failing++) {
        box->memory.countdown = failing;
        status = ettin_folder_list(box->root, box->folder.text, "material", &paths);
    }
    box->memory.countdown = -1;
    assert_true(box->memory.refused);
    assert_ok(status);
    for (int i = 0; i < 3; i++) assert_string_equal(paths[i], path_of(box, names[2 - i]).text);
    assert_null(paths[3]);
    ettin_free(box->root, paths);
    assert_int_equal(ettin_folder_list(box->root, path_of(box, "absent").text, "a", &paths),
                     ETTIN_NOT_FOUND);
}

#ifndef _WIN32
static void a_write_that_fails_halfway_leaves_the_old_file_whole(void **state) {
    sandbox *box = *state;
    const path_text file = put_text(box, "level", "old");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    const ettin_status status = ettin_file_write(box->root, file.text, "far too long", 12);
    setrlimit(RLIMIT_FSIZE, &usual);

    assert_failure(box, status, ETTIN_IO_ERROR, "level: File too large");
    expect_contents(box, "level", "old", 3);
    char **leftovers = NULL;
    assert_ok(ettin_folder_list(box->root, box->folder.text, "tmp", &leftovers));
    assert_null(leftovers[0]);
    ettin_free(box->root, leftovers);
}

static void saving_keeps_links_and_permissions(void **state) {
    sandbox *box = *state;
    const path_text file = put_text(box, "level", "old"), link = path_of(box, "link");
    unlink(link.text);
    assert_int_equal(chmod(file.text, 0600) | symlink("level", link.text), 0);
    put_text(box, "link", "new");
    expect_contents(box, "level", "new", 3);
    struct stat facts;
    assert_int_equal(stat(file.text, &facts), 0);
    assert_int_equal(facts.st_mode & 0777, 0600);
}

static void a_pipe_is_neither_waited_for_nor_replaced(void **state) {
    sandbox *box = *state;
    const path_text path = path_of(box, "pipe");
    unlink(path.text);
    assert_int_equal(mkfifo(path.text, 0600), 0);
    assert_failure(box, ettin_file_read(box->root, path.text, 9, &(ettin_bytes){0}), ETTIN_IO_ERROR,
                   "pipe is not a regular file");
    assert_int_equal(ettin_file_write(box->root, path.text, "", 0), ETTIN_IO_ERROR);
    unlink(path.text);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(bytes_come_back_as_they_were_written),
        SANDBOX_TEST(what_cannot_be_read_or_written_is_named),
        SANDBOX_TEST(null_arguments_are_refused),
        SANDBOX_TEST(a_folder_lists_its_files_of_one_extension_in_order),
#ifndef _WIN32
        SANDBOX_TEST(a_write_that_fails_halfway_leaves_the_old_file_whole),
        SANDBOX_TEST(saving_keeps_links_and_permissions),
        SANDBOX_TEST(a_pipe_is_neither_waited_for_nor_replaced),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
