// What --list prints.
#ifndef VIEWER_LISTING_H
#define VIEWER_LISTING_H

#include <ettin/ettin.h>

// The samples, and the root's plugins, scene managers and file types.
void listing_print(ettin_root *root);

#endif
