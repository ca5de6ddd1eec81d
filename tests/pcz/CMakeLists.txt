ettin_add_test(pcz_test pcz_test.c)
ettin_add_test(pcz_property_test pcz_property_test.c building.c)
add_dependencies(pcz_test ettin_plugins)
add_dependencies(pcz_property_test ettin_plugins)
