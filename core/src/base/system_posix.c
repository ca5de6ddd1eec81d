// The operating system, where it is POSIX with ELF libraries.
#define _GNU_SOURCE // NOLINT: the C library's name, for dladdr, dlinfo and memfd_create
#include "base/system.h"

#ifndef _WIN32

#include "base/bytes.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

_Static_assert(ETTIN_MAX_PATH >= PATH_MAX, "realpath writes up to PATH_MAX bytes");

ettin_path_kind ettin_system_kind_of(const char *path) {
    struct stat facts;
    if (stat(path, &facts)) return ETTIN_PATH_MISSING;
    if (S_ISREG(facts.st_mode)) return ETTIN_PATH_FILE;
    return S_ISDIR(facts.st_mode) ? ETTIN_PATH_FOLDER : ETTIN_PATH_OTHER;
}

bool ettin_system_is_absolute(const char *path) { return path[0] == '/'; }

bool ettin_system_resolve(ettin_path *resolved, const char *path) {
    return realpath(path, resolved->text);
}

bool ettin_system_read_link(ettin_path *target, const char *path) {
    const ssize_t length = readlink(path, target->text, sizeof target->text - 1);
    if (length > 0) target->text[length] = 0;
    return length > 0;
}

bool ettin_system_variable(ettin_path *value, const char *name) {
    // Variables choose what code is loaded, so a set-user-ID program must not heed them.
    const char *text = secure_getenv(name);
    return text && *text && ettin_path_format(value, "%s", text);
}

bool ettin_system_from_utf16(ettin_bytes *text, const ettin_bytes *wide) {
    iconv_t conversion = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)conversion == -1) return false;
    ettin_bytes in = *wide, out = *text;
    const bool valid = iconv(conversion, &in.data, &in.size, &out.data, &out.size) != (size_t)-1;
    iconv_close(conversion);
    text->size -= out.size;
    return valid;
}

// Without O_NONBLOCK, opening a pipe would wait for a writer.
int ettin_system_open(const char *path) { return open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); }

int ettin_system_create(const char *path, int mode) {
    return open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
}

void ettin_system_start_flush(int descriptor) {
    sync_file_range(descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
}

bool ettin_system_flush(const char *path) {
    const int file = ettin_system_open(path);
    if (file < 0) return false;
    const bool flushed = !fsync(file);
    return !close(file) && flushed;
}

bool ettin_system_replace(const char *from, const char *to) {
    struct stat old;
    if (!stat(to, &old)) chmod(from, old.st_mode & ACCESSPERMS);
    return !rename(from, to);
}

bool ettin_system_remove(const char *path) { return !unlink(path); }

bool ettin_system_make_folder(const char *path) { return !mkdir(path, ACCESSPERMS); }

bool ettin_system_list_folder(const char *path, void (*take)(void *context, const char *name),
                              void *context) {
    DIR *folder = opendir(path);
    if (!folder) return false;
    for (const struct dirent *entry = NULL; (entry = readdir(folder));)
        take(context, entry->d_name);
    closedir(folder);
    return true;
}

intptr_t ettin_system_lock_folder(const char *path) {
    const int folder = ettin_system_open(path);
    while (folder >= 0 && flock(folder, LOCK_EX) && errno == EINTR) continue;
    return folder;
}

// Closing is not enough, since a child process may have a copy of the descriptor.
void ettin_system_unlock_folder(intptr_t lock) {
    flock((int)lock, LOCK_UN);
    close((int)lock);
}

// dlopen maps segments without looking at the file's length, and dies on touching one that is cut
// short. Linkers put the section table last, so one that is blank means an unfinished file.
bool ettin_system_is_whole_library(const ettin_bytes *bytes) {
    ElfW(Ehdr) header;
    if (!ettin_bytes_record(bytes, 0, 0, &header, sizeof header)) return false;
    if (memcmp(header.e_ident, ELFMAG, SELFMAG) != 0) return false;
    bool has_code = false;
    for (size_t i = 0; i < header.e_phnum; i++) {
        ElfW(Phdr) segment;
        if (!ettin_bytes_record(bytes, header.e_phoff, i, &segment, sizeof segment)) return false;
        if (segment.p_type != PT_LOAD) continue;
        if (!ettin_bytes_hold(bytes, segment.p_offset, segment.p_filesz)) return false;
        has_code = true;
    }
    for (size_t i = 1; i < header.e_shnum; i++) {
        ElfW(Shdr) section;
        if (!ettin_bytes_record(bytes, header.e_shoff, i, &section, sizeof section)) return false;
        if (section.sh_type == SHT_NULL) return false;
    }
    return has_code;
}

static int measure_image(struct dl_phdr_info *candidate, size_t size, void *context) {
    (void)size;
    ettin_image_in_memory *image = context;
    if (candidate->dlpi_addr != image->begin) return 0;
    for (size_t i = 0; i < candidate->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &candidate->dlpi_phdr[i];
        const uintptr_t end = image->begin + segment->p_vaddr + segment->p_memsz;
        if (segment->p_type == PT_LOAD && end > image->end) image->end = end;
    }
    return 1;
}

bool ettin_system_map_library(ettin_image_in_memory *image, const char *path, ettin_path *reason) {
    *image = (ettin_image_in_memory){.handle = dlopen(path, RTLD_NOW | RTLD_LOCAL)};
    if (!image->handle) {
        ettin_path_format(reason, "%s", dlerror());
        return false;
    }
    struct link_map *map = NULL;
    dlinfo(image->handle, RTLD_DI_LINKMAP, (void *)&map);
    image->begin = map->l_addr;
    dl_iterate_phdr(measure_image, image);
    return true;
}

// By the process's number rather than "self", which a debugger would take to mean itself.
static bool path_of_descriptor(ettin_path *path, int descriptor) {
    ettin_path process;
    return ettin_system_resolve(&process, "/proc/self") &&
           ettin_path_format(path, "%s/fd/%d", process.text, descriptor);
}

// The system answers a path that it knows with the image that it has, so a descriptor stays taken
// while its image is in memory. Some libraries, as C++ ones can, outlast dlclose.
static void release_copy(int copy) {
    ettin_path path;
    void *left =
        path_of_descriptor(&path, copy) ? dlopen(path.text, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    if (left)
        dlclose(left);
    else
        close(copy);
}

bool ettin_system_map_copy(ettin_image_in_memory *image, const ettin_bytes *library,
                           ettin_path *reason) {
    ettin_path path;
    const int copy = memfd_create("ettin-plugin", MFD_CLOEXEC);
    if (copy < 0 || write(copy, library->data, library->size) != (ssize_t)library->size ||
        !path_of_descriptor(&path, copy)) {
        ettin_path_format(reason, "no copy of it can be made: %s", strerror(errno));
    } else if (ettin_system_map_library(image, path.text, reason)) {
        image->is_copy = true;
        image->copy = copy;
        return true;
    }
    if (copy >= 0) close(copy);
    return false;
}

void ettin_system_unmap_library(const ettin_image_in_memory *image) {
    dlclose(image->handle);
    if (image->is_copy) release_copy(image->copy);
}

const void *ettin_system_find_symbol(const ettin_image_in_memory *image, const char *name) {
    return dlsym(image->handle, name);
}

// The origin was made absolute at load time, so it holds when the working directory has changed.
bool ettin_system_core_file(ettin_path *file) {
    static const char within_core = 0;
    Dl_info info;
    if (!dladdr(&within_core, &info)) return false;
    void *core = dlopen(info.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
    if (!core) return false;
    ettin_path origin;
    const bool found = !dlinfo(core, RTLD_DI_ORIGIN, origin.text);
    dlclose(core);
    const char *slash = strrchr(info.dli_fname, '/');
    return found &&
           ettin_path_format(file, "%s/%s", origin.text, slash ? slash + 1 : info.dli_fname);
}

void ettin_system_prefer_huge_pages(void *block, size_t size) {
    const size_t into_page = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
    madvise((char *)block - into_page, into_page + size, MADV_HUGEPAGE);
}

#endif
