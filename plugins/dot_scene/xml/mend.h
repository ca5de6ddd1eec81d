// Ogre's parser takes much that is not XML, and so exporters and people write it: a bare '&' or
// '<', control characters, dashes in comments, an attribute twice, and text after the end.
#ifndef DOT_SCENE_XML_MEND_H
#define DOT_SCENE_XML_MEND_H

#include "importing/buffer.h"

// Appends what Ogre would make of `text`, as XML with the same line numbers and a closing zero.
void xml_mend(byte_buffer *mended, const char *text);

#endif
