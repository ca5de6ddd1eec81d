// What --list prints.
#include "listing.h"

#include "gallery/sample.h"

#include <stdio.h>

static void print_samples(void) {
    puts("Samples:");
    for (int i = 0; i < SAMPLE_COUNT; i++)
        printf("  %-10s %s\n", gallery[i]->name, gallery[i]->summary);
}

static void print_plugins(ettin_root *root) {
    puts("\nPlugins:");
    ettin_plugin_info plugin;
    for (uint32_t i = 0; ettin_root_plugin_at(root, i, &plugin); i++)
        printf("  %-28s %s\n", plugin.name, plugin.path ? plugin.path : "(linked in)");
}

static void print_option(const ettin_option *option) {
    const ettin_option_text text = ettin_option_describe(option);
    printf("    %s=%s (%s)\n        %s\n", option->name, text.default_value, text.allowed,
           option->help ? option->help : "");
}

static void print_managers(ettin_root *root) {
    puts("\nScene managers, with each option's default:");
    const ettin_manager_factory *factory;
    for (uint32_t i = 0; (factory = ettin_root_factory_at(root, i)); i++) {
        const char *description = factory->metadata.description;
        printf("  %-10s %s\n", factory->metadata.type_name, description ? description : "");
        for (uint32_t j = 0; j < factory->option_count; j++) print_option(&factory->options[j]);
    }
}

static void print_file_types(ettin_root *root) {
    puts("\nFile types:");
    const ettin_importer *importer;
    for (uint32_t i = 0; (importer = ettin_root_importer_at(root, i)); i++) {
        printf("  %-10s", importer->name);
        for (const char *const *extension = importer->extensions; *extension; extension++)
            printf(" .%s", *extension);
        putchar('\n');
    }
}

void listing_print(ettin_root *root) {
    print_samples();
    print_plugins(root);
    print_managers(root);
    print_file_types(root);
}
