ettin_add_test(occlusion_property_test
    occlusion_property_test.c meshes.c ray_caster.c stage.c trial.c)
