// User data, in each writer's form, as properties of nodes.
#include "load/loader.h"

void read_property(scene_loader *loader, const xml_element *element, uint32_t place) {
    import_property(&loader->job, loader->placed[place].node, xml_attribute(element, "name", ""),
                    xml_attribute(element, "data", xml_attribute(element, "value", "")));
}

// OgreMax keeps one block of text, or a reference, which goes under the element's name.
void read_user_data(scene_loader *loader, const xml_element *element, uint32_t place) {
    const char *text = xml_attribute(element, "id", xml_content(element));
    if (*text) import_property(&loader->job, loader->placed[place].node, element->name, text);
    XML_EACH (property, element, "property") {
        read_property(loader, property, place);
    }
}
