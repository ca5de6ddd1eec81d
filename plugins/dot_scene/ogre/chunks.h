// Ogre's binary files: a version string, then chunks of a 16-bit id and a 32-bit length.
//
// Like Ogre, readers go by each chunk's id and contents, because old writers got lengths wrong.
// Once the job has failed, no chunk is entered and every number is zero.
#ifndef DOT_SCENE_OGRE_CHUNKS_H
#define DOT_SCENE_OGRE_CHUNKS_H

#include "importing/job.h"

enum { CHUNK_HEADER_SIZE = 6, CHUNK_FILE = 0x1000 };

typedef struct {
    import_job *job;
    import_pool *memory; // for the file's bytes, and what is read from them
    const uint8_t *at, *end;
    bool big_endian;
    uint32_t length; // that the last chunk to be entered claims
} chunk_reader;

// Reads the file, and returns what follows `prefix` in its version string. `noun` is what it should
// be: "mesh".
const char *chunks_open(chunk_reader *reader, const char *path, const char *noun,
                        const char *prefix);
// Steps into the next chunk if it has this id.
bool enter(chunk_reader *reader, uint32_t id);

// NULL if the file is cut short.
const uint8_t *take(chunk_reader *reader, uint64_t size);
uint32_t take_number(chunk_reader *reader, size_t size);
float take_float(chunk_reader *reader);
ettin_vec3 take_vec3(chunk_reader *reader);
const char *take_line(chunk_reader *reader);
// A count of 16-bit or 32-bit numbers. NULL if there are none.
uint32_t *take_indices(chunk_reader *reader, uint32_t count, bool wide);

// An unsigned number of up to four bytes.
uint32_t read_ordered(const uint8_t *bytes, size_t size, bool big_endian);

#endif
