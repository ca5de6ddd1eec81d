ettin_add_test(pcz_test pcz_test.c)
ettin_add_test(pcz_property_test pcz_property_test.c building.c)
add_dependencies(pcz_test ettin_plugins)
add_dependencies(pcz_property_test ettin_plugins)

if(TARGET ettin-validate)
    add_test(NAME validate_pcz COMMAND ettin-validate --rounds 1 pcz)
endif()
