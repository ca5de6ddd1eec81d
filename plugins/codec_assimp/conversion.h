// Runs the converter on the job's file, and gathers what it writes.
#ifndef CODEC_ASSIMP_CONVERSION_H
#define CODEC_ASSIMP_CONVERSION_H

#include "importing/buffer.h"

// The converter's share of the progress bar.
#define CONVERTED 0.7F

// Fills `model` with binary glTF. Reports progress while it waits, and stops the converter if the
// load is cancelled. `plugin` is as for helper_start.
bool run_converter(import_job *job, const char *plugin, byte_buffer *model);

#endif
