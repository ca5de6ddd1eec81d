// The operating system, where it is Windows: paths go to it as UTF-16.
#include "base/system.h"

#ifdef _WIN32

#include "base/bytes.h"

#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef struct {
    wchar_t text[ETTIN_MAX_PATH];
} wide_path;

// Passes on a system call's success, or turns its failure into errno.
static bool succeeded(bool success) {
    if (success) return true;
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_DIRECTORY:
        errno = ENOENT;
        break;
    case ERROR_INSUFFICIENT_BUFFER:
    case ERROR_FILENAME_EXCED_RANGE:
        errno = ENAMETOOLONG;
        break;
    case ERROR_NO_UNICODE_TRANSLATION:
        errno = EILSEQ;
        break;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
        errno = EACCES;
        break;
    default:
        errno = EIO;
    }
    return false;
}

static bool widen(wide_path *wide, const char *path) {
    if (!succeeded(MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide->text,
                                       ETTIN_MAX_PATH)))
        return false;
    // LoadLibrary accepts only backslashes.
    for (wchar_t *at = wide->text; *at; at++)
        if (*at == L'/') *at = L'\\';
    return true;
}

static bool narrow(ettin_path *path, const wchar_t *wide) {
    if (!succeeded(
            WideCharToMultiByte(CP_UTF8, 0, wide, -1, path->text, ETTIN_MAX_PATH, NULL, NULL)))
        return false;
    ettin_path_use_slashes(path->text);
    return true;
}

// For the many calls that fill a buffer and give a length, which is too great if it did not fit.
static bool take_result(ettin_path *path, const wide_path *wide, DWORD length) {
    if (length >= ETTIN_MAX_PATH) SetLastError(ERROR_INSUFFICIENT_BUFFER);
    return succeeded(length && length < ETTIN_MAX_PATH) && narrow(path, wide->text);
}

ettin_path_kind ettin_system_kind_of(const char *path) {
    wide_path wide;
    if (!widen(&wide, path)) return ETTIN_PATH_MISSING;
    const DWORD attributes = GetFileAttributesW(wide.text);
    if (!succeeded(attributes != INVALID_FILE_ATTRIBUTES)) return ETTIN_PATH_MISSING;
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? ETTIN_PATH_FOLDER : ETTIN_PATH_FILE;
}

bool ettin_system_is_absolute(const char *path) {
    return path[0] == '/' || path[0] == '\\' || (path[0] && path[1] == ':');
}

// GetLongPathName fails for what does not exist, and gives each name its true letter case.
// Through every link and junction. If it leads nowhere, or the driver cannot tell, it stays as it
// is.
static bool follow_links(wide_path *path) {
    HANDLE file =
        CreateFileW(path->text, 0, 0, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE) return false;
    wide_path final;
    const DWORD length = GetFinalPathNameByHandleW(file, final.text, ETTIN_MAX_PATH, 0);
    CloseHandle(file);
    if (!length || length >= ETTIN_MAX_PATH) return false;
    // It comes as \\?\C:\folder or \\?\UNC\host\share.
    const bool is_shared = wcsncmp(final.text, L"\\\\?\\UNC\\", 8) == 0;
    wcscpy(path->text, final.text + (is_shared ? 6 : 4));
    if (is_shared) path->text[0] = L'\\';
    return true;
}

bool ettin_system_resolve(ettin_path *resolved, const char *path) {
    wide_path wide, full;
    if (!widen(&wide, path) || !succeeded(_wfullpath(full.text, wide.text, ETTIN_MAX_PATH)))
        return false;
    follow_links(&full);
    if (!take_result(resolved, &wide, GetLongPathNameW(full.text, wide.text, ETTIN_MAX_PATH)))
        return false;
    const size_t length = strlen(resolved->text);
    if (length > strlen("C:/") && resolved->text[length - 1] == '/') resolved->text[length - 1] = 0;
    return true;
}

// Other reparse points, such as files that are kept in a cloud, lead to themselves.
bool ettin_system_read_link(ettin_path *target, const char *path) {
    wide_path wide;
    WIN32_FIND_DATAW entry;
    HANDLE search = widen(&wide, path) ? FindFirstFileW(wide.text, &entry) : INVALID_HANDLE_VALUE;
    if (search == INVALID_HANDLE_VALUE) return false;
    FindClose(search);
    return entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
           IsReparseTagNameSurrogate(entry.dwReserved0) && follow_links(&wide) &&
           narrow(target, wide.text);
}

bool ettin_system_variable(ettin_path *value, const char *name) {
    wide_path wide_name, wide;
    return widen(&wide_name, name) &&
           take_result(value, &wide,
                       GetEnvironmentVariableW(wide_name.text, wide.text, ETTIN_MAX_PATH));
}

bool ettin_system_from_utf16(ettin_bytes *text, const ettin_bytes *wide) {
    if (wide->size % 2 || text->size > INT_MAX) return false;
    if (wide->data[0] == '\xFE') _swab(wide->data, wide->data, (int)wide->size);
    const int count = (int)wide->size / 2 - 1;
    text->size =
        (size_t)WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, (wchar_t *)wide->data + 1, count,
                                    text->data, (int)text->size, NULL, NULL);
    return text->size || !count;
}

int ettin_system_open(const char *path) {
    wide_path wide;
    return widen(&wide, path) ? _wopen(wide.text, _O_RDONLY | _O_BINARY | _O_NOINHERIT) : -1;
}

// A new file takes its permissions from its folder.
int ettin_system_create(const char *path, int mode) {
    (void)mode;
    wide_path wide;
    if (!widen(&wide, path)) return -1;
    return _wopen(wide.text, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY | _O_NOINHERIT,
                  _S_IREAD | _S_IWRITE);
}

void ettin_system_start_flush(int descriptor) { (void)descriptor; }

// A folder cannot be flushed, so ettin_system_replace writes through.
bool ettin_system_flush(const char *path) {
    wide_path wide;
    const int file = widen(&wide, path) ? _wopen(wide.text, _O_WRONLY | _O_NOINHERIT) : -1;
    if (file < 0) return false;
    const bool flushed = !_commit(file);
    return !_close(file) && flushed;
}

bool ettin_system_replace(const char *from, const char *to) {
    wide_path wide_from, wide_to;
    return widen(&wide_from, from) && widen(&wide_to, to) &&
           succeeded(MoveFileExW(wide_from.text, wide_to.text,
                                 MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH));
}

bool ettin_system_remove(const char *path) {
    wide_path wide;
    return widen(&wide, path) && succeeded(DeleteFileW(wide.text));
}

bool ettin_system_make_folder(const char *path) {
    wide_path wide;
    return widen(&wide, path) && !_wmkdir(wide.text);
}

bool ettin_system_list_folder(const char *path, void (*take)(void *context, const char *name),
                              void *context) {
    ettin_path name;
    wide_path pattern;
    if (!ettin_path_join(&name, path, "*") || !widen(&pattern, name.text)) return false;
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(pattern.text, &entry);
    if (!succeeded(search != INVALID_HANDLE_VALUE)) return false;
    do {
        if (narrow(&name, entry.cFileName)) take(context, name.text);
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    return true;
}

// Windows cannot lock a folder, so one mutex stands for them all.
intptr_t ettin_system_lock_folder(const char *path) {
    (void)path;
    HANDLE mutex = CreateMutexW(NULL, FALSE, L"ettin-folders");
    if (!succeeded(mutex)) return -1;
    WaitForSingleObject(mutex, INFINITE);
    return (intptr_t)mutex;
}

void ettin_system_unlock_folder(intptr_t lock) {
    ReleaseMutex((HANDLE)lock);
    CloseHandle((HANDLE)lock);
}

// GNU linkers end the file with symbols, and then their names, which start with their own size.
static bool has_whole_symbols(const ettin_bytes *bytes, const IMAGE_FILE_HEADER *header) {
    if (!header->PointerToSymbolTable) return true;
    const size_t names =
        header->PointerToSymbolTable + (size_t)header->NumberOfSymbols * IMAGE_SIZEOF_SYMBOL;
    DWORD size = 0;
    return ettin_bytes_record(bytes, names, 0, &size, sizeof size) && size >= sizeof size &&
           ettin_bytes_hold(bytes, names, size);
}

bool ettin_system_is_whole_library(const ettin_bytes *bytes) {
    IMAGE_DOS_HEADER stub;
    IMAGE_NT_HEADERS header;
    if (!ettin_bytes_record(bytes, 0, 0, &stub, sizeof stub) || stub.e_magic != IMAGE_DOS_SIGNATURE)
        return false;
    const size_t start = (DWORD)stub.e_lfanew;
    if (!ettin_bytes_record(bytes, start, 0, &header, sizeof header) ||
        header.Signature != IMAGE_NT_SIGNATURE)
        return false;
    const size_t table =
        start + offsetof(IMAGE_NT_HEADERS, OptionalHeader) + header.FileHeader.SizeOfOptionalHeader;
    for (size_t i = 0; i < header.FileHeader.NumberOfSections; i++) {
        IMAGE_SECTION_HEADER section;
        if (!ettin_bytes_record(bytes, table, i, &section, sizeof section) ||
            !ettin_bytes_hold(bytes, section.PointerToRawData, section.SizeOfRawData))
            return false;
    }
    return has_whole_symbols(bytes, &header.FileHeader);
}

static void describe_error(ettin_path *reason, DWORD error) {
    wide_path wide;
    const DWORD flags =
        FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
    const DWORD length = FormatMessageW(flags, NULL, error, 0, wide.text, ETTIN_MAX_PATH, NULL);
    if (!take_result(reason, &wide, length)) ettin_path_format(reason, "Windows error %lu", error);
}

// The libraries that it needs come from beside it, the program or the system, and never from the
// working directory. A missing one must not open a dialog.
bool ettin_system_map_library(ettin_image_in_memory *image, const char *path, ettin_path *reason) {
    wide_path wide, full;
    HMODULE module = NULL;
    DWORD error_mode = 0;
    SetThreadErrorMode(SEM_FAILCRITICALERRORS, &error_mode);
    if (widen(&wide, path) && _wfullpath(full.text, wide.text, ETTIN_MAX_PATH))
        module = LoadLibraryExW(
            full.text, NULL, LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR | LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    if (!module) describe_error(reason, GetLastError());
    SetThreadErrorMode(error_mode, NULL);
    if (!module) return false;

    const char *base = (const char *)module;
    const IMAGE_NT_HEADERS *header = (const void *)(base + ((IMAGE_DOS_HEADER *)module)->e_lfanew);
    *image = (ettin_image_in_memory){module, (uintptr_t)base,
                                     (uintptr_t)base + header->OptionalHeader.SizeOfImage};
    return true;
}

static bool write_whole(const wide_path *path, const ettin_bytes *bytes) {
    HANDLE file = CreateFileW(path->text, GENERIC_WRITE, 0, NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE) return false;
    DWORD count = 0;
    const bool written = WriteFile(file, bytes->data, (DWORD)bytes->size, &count, NULL);
    return CloseHandle(file) && written;
}

// Windows maps only a file with a name, and does not let it be deleted meanwhile.
bool ettin_system_map_copy(ettin_image_in_memory *image, const ettin_bytes *library,
                           ettin_path *reason) {
    wide_path folder, copy;
    ettin_path path;
    const bool made = GetTempPathW(ETTIN_MAX_PATH, folder.text) &&
                      GetTempFileNameW(folder.text, L"ett", 0, copy.text);
    if (!made || !write_whole(&copy, library) || !narrow(&path, copy.text)) {
        describe_error(&path, GetLastError());
        ettin_path_format(reason, "no copy of it can be made: %s", path.text);
    } else if (ettin_system_map_library(image, path.text, reason)) {
        image->is_copy = true;
        return true;
    }
    if (made) DeleteFileW(copy.text);
    return false;
}

void ettin_system_unmap_library(const ettin_image_in_memory *image) {
    wide_path file;
    const bool discards =
        image->is_copy && GetModuleFileNameW(image->handle, file.text, ETTIN_MAX_PATH);
    FreeLibrary(image->handle);
    if (discards) DeleteFileW(file.text);
}

const void *ettin_system_find_symbol(const ettin_image_in_memory *image, const char *name) {
    return (const void *)GetProcAddress(image->handle, name);
}

bool ettin_system_core_file(ettin_path *file) {
    static const wchar_t within_core = 0;
    HMODULE core = NULL;
    wide_path wide;
    return GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS |
                                  GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                              &within_core, &core) &&
           take_result(file, &wide, GetModuleFileNameW(core, wide.text, ETTIN_MAX_PATH));
}

// Windows gives them only to programs with a special privilege.
void ettin_system_prefer_huge_pages(void *block, size_t size) { (void)block, (void)size; }

#endif
