// Succeeds if the greeting plugin runs both linked in and loaded from the file that is named.
#include <cstring>
#include <ettin/ettin.h>

extern "C" const ettin_plugin ettin_plugin_greeting;

static void count_greeting(void *count, ettin_log_level, const char *message) {
    *static_cast<int *>(count) += std::strcmp(message, "hello") == 0;
}

int main(int, char **argv) {
    int greetings = 0;
    const ettin_root_desc desc{.no_plugins_file = true, .logger = {count_greeting, &greetings}};
    ettin_root *root = ettin_root_create(&desc);
    ettin_root_install_plugin(root, &ettin_plugin_greeting);
    ettin_root_unload_plugin(root, "Plugin_Greeting");
    ettin_root_load_plugin(root, argv[1]);
    ettin_root_destroy(root);
    return greetings != 2;
}
