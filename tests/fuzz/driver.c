// Runs a fuzz target without libFuzzer: on each seed, then on random edits of the seeds.
//     NAME_fuzzer [-runs=COUNT] [-seed=NUMBER] FILE_OR_FOLDER...
#include "fuzz.h"
#include "random.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_SEEDS 4096
#define MAX_SEED_SIZE (1U << 20)
#define MAX_EDITS 4
#define MAX_SPAN 32

static ettin_root *root;
static ettin_bytes seeds[MAX_SEEDS];
static uint32_t seed_count;

static void add_seed(const char *path) {
    FUZZ_REQUIRE(seed_count < MAX_SEEDS);
    FUZZ_REQUIRE(ettin_file_read(root, path, MAX_SEED_SIZE, &seeds[seed_count++]) == ETTIN_OK);
}

// In sorted order, so that a run can be repeated.
static void add_seeds(const char *path) {
    struct dirent **entries = NULL;
    const int count = scandir(path, &entries, NULL, alphasort);
    if (count < 0) add_seed(path);
    for (int i = 0; i < count; i++) {
        char file[ETTIN_MAX_PATH];
        snprintf(file, sizeof file, "%s/%s", path, entries[i]->d_name);
        if (entries[i]->d_name[0] != '.') add_seed(file);
        free(entries[i]);
    }
    free(entries);
}

// From a block of the exact size, so that a sanitiser sees any read past the end.
static void run(const ettin_bytes *input) {
    uint8_t *exact = ettin_allocate(root, input->size, 1);
    FUZZ_REQUIRE(exact);
    LLVMFuzzerTestOneInput(memcpy(exact, input->data, input->size), input->size);
    ettin_free(root, exact);
}

static uint32_t random_span(random_source *source, size_t left) {
    return 1 + random_below(source, left < MAX_SPAN ? (uint32_t)left : MAX_SPAN);
}

static void splice(random_source *source, ettin_bytes *input, char *at, size_t left) {
    const ettin_bytes *donor = &seeds[random_below(source, seed_count)];
    if (!donor->size) return;
    const uint32_t from = random_below(source, (uint32_t)donor->size);
    const uint32_t span = random_span(source, donor->size - from);
    memmove(at + span, at, left);
    memcpy(at, donor->data + from, span);
    input->size += span;
}

static void edit(random_source *source, ettin_bytes *input) {
    const uint32_t place = random_below(source, (uint32_t)input->size);
    char *at = input->data + place;
    const size_t left = input->size - place;
    const uint32_t kind = random_below(source, 16), span = random_span(source, left);
    if (kind < 4) {
        *at = (char)random_bits(source);
    } else if (kind < 10) {
        *at = (char)(*at ^ (1 << random_below(source, 3)));
    } else if (kind < 13) {
        splice(source, input, at, left);
    } else if (kind < 15) {
        memmove(at, at + span, left - span);
        input->size -= span;
    } else {
        input->size = place;
    }
}

static void run_edited_seed(random_source *source) {
    static char room[MAX_SEED_SIZE + MAX_EDITS * MAX_SPAN];
    const ettin_bytes *seed = &seeds[random_below(source, seed_count)];
    ettin_bytes input = {memcpy(room, seed->data, seed->size), seed->size};
    for (uint32_t edits = 1 + random_below(source, MAX_EDITS); edits && input.size; edits--)
        edit(source, &input);
    run(&input);
}

static bool read_flag(const char *argument, const char *flag, uint64_t *value) {
    if (strncmp(argument, flag, strlen(flag)) != 0) return false;
    *value = strtoull(argument + strlen(flag), NULL, 10);
    return true;
}

int main(int argc, char **argv) {
    root = fuzz_new_root();
    random_source source = {1};
    uint64_t runs = 0;
    for (int i = 1; i < argc; i++)
        if (!read_flag(argv[i], "-runs=", &runs) && !read_flag(argv[i], "-seed=", &source.state))
            add_seeds(argv[i]);
    FUZZ_REQUIRE(seed_count > 0);

    for (uint32_t i = 0; i < seed_count; i++) run(&seeds[i]);
    for (uint64_t i = 0; i < runs; i++) run_edited_seed(&source);
    printf("%u seeds and %llu edits of them passed\n", seed_count, (unsigned long long)runs);

    for (uint32_t i = 0; i < seed_count; i++) ettin_free(root, seeds[i].data);
    ettin_root_destroy(root);
    return 0;
}
