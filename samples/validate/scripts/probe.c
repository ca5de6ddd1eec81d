// Memory is read as a file, so that a wild pointer is only a failed read, and so that a sanitizer
// takes no offence at the gaps between variables.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl*): for dl_iterate_phdr
#include "probe.h"

#include <stdlib.h>

// Less than the smallest block of malloc's, so that no neighbour is seen.
enum { FOLLOWED_BYTES = 16 };

static void add_area(probe *self, probe_area area) {
    if (self->count == self->capacity) {
        self->capacity = 2 * self->capacity + 16;
        probe_area *grown = realloc(self->areas, self->capacity * sizeof area);
        if (!grown) abort();
        self->areas = grown;
    }
    uint32_t *words = calloc(PROBE_TURNS, area.size + sizeof *words);
    if (!words) abort();
    for (int turn = 0; turn < PROBE_TURNS; turn++)
        area.words[turn] = words + turn * (area.size / sizeof *words + 1);
    self->areas[self->count++] = area;
}

#ifdef __linux__
#include <fcntl.h>
#include <link.h>
#include <unistd.h>

static int open_memory(void) { return open("/proc/self/mem", O_RDONLY); }

static bool read_memory(int file, const void *start, size_t size, void *copy) {
    return pread(file, copy, size, (off_t)(uintptr_t)start) == (ssize_t)size;
}

static void follow_pointers(probe *self, const char *start, size_t size) {
    const int file = open_memory();
    const char **pointers = malloc(size), *first_bytes[FOLLOWED_BYTES / sizeof(char *)];
    const bool copied = pointers && read_memory(file, start, size, pointers);
    for (size_t i = 0; copied && i < size / sizeof *pointers; i++)
        if (pointers[i] && read_memory(file, pointers[i], FOLLOWED_BYTES, first_bytes))
            add_area(self, (probe_area){pointers[i], FOLLOWED_BYTES, start + i * sizeof *pointers});
    free(pointers);
    close(file);
}

typedef struct {
    probe *probe;
    uintptr_t address;
} library_search;

static int add_if_it_holds(struct dl_phdr_info *library, size_t size, void *user) {
    (void)size;
    const library_search *search = user;
    const ElfW(Phdr) *first = library->dlpi_phdr, *end = first + library->dlpi_phnum;
    bool holds = false;
    for (const ElfW(Phdr) *part = first; part < end; part++)
        holds |= search->address - library->dlpi_addr - part->p_vaddr < part->p_memsz;
    for (const ElfW(Phdr) *part = first; holds && part < end; part++) {
        if (part->p_type != PT_LOAD || !(part->p_flags & PF_W)) continue;
        const char *start = (const char *)(library->dlpi_addr + part->p_vaddr); // NOLINT: it is one
        add_area(search->probe, (probe_area){start, part->p_memsz});
        follow_pointers(search->probe, start, part->p_memsz);
    }
    return holds;
}

void probe_add_statics(probe *self, const void *address) {
    dl_iterate_phdr(add_if_it_holds, &(library_search){self, (uintptr_t)address});
}

void probe_read(probe *self, int turn) {
    const int file = open_memory();
    for (const probe_area *area = self->areas; area < self->areas + self->count; area++)
        read_memory(file, area->start, area->size, area->words[turn]);
    close(file);
}
#else
void probe_add_statics(probe *self, const void *address) { (void)self, (void)address; }
void probe_read(probe *self, int turn) { (void)self, (void)turn; }
#endif

void probe_add_blocks(probe *self, const ledger *account) {
    for (const ledger_block *block = account->newest; block; block = block->older)
        add_area(self,
                 (probe_area){(const char *)(block + 1), block->size, .serial = block->serial});
}

static bool has_lasted(const probe_area *area, const ledger *account) {
    const ledger_block *block = account->newest;
    while (block && block->serial > area->serial) block = block->older;
    return !area->serial || (block && block->serial == area->serial);
}

shared_word probe_find_shared(const probe *self, const ledger *account) {
    for (const probe_area *area = self->areas; area < self->areas + self->count; area++) {
        uint32_t *const *turns = area->words;
        for (size_t i = 0; i * sizeof **turns < area->size; i++) {
            if (turns[0][i] == turns[1][i] || turns[0][i] != turns[2][i] ||
                turns[1][i] != turns[3][i])
                continue;
            if (has_lasted(area, account)) return (shared_word){area, i * sizeof **turns};
            break;
        }
    }
    return (shared_word){0};
}

void probe_release(probe *self) {
    for (size_t i = 0; i < self->count; i++) free(self->areas[i].words[0]);
    free(self->areas);
    *self = (probe){0};
}
