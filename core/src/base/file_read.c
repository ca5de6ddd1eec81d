// Reading a whole file, wherever it lies.
#include "base/archive.h"
#include "base/file.h"

ettin_status ettin_file_read(ettin_root *root, const char *path, size_t limit, ettin_bytes *bytes) {
    if (!root || !path || !bytes)
        return ettin_fail(root, ETTIN_INVALID, "the path to read, or its destination, is NULL");
    ettin_place place;
    ettin_place_enter(&place, root, path);
    const char *on_disk = place.file.text[0] ? place.file.text : path; // which may be too long
    const ettin_status status = place.format ? ettin_place_read(&place, limit, bytes)
                                             : ettin_file_read_for(root, "", on_disk, limit, bytes);
    ettin_place_leave(&place);
    return status;
}
