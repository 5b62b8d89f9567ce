if(SIGHTLINE_BAKE)
  target_link_libraries(bake_tests PRIVATE sightline_recast)
  target_compile_definitions(bake_tests PRIVATE SIGHTLINE_WITH_RECAST)
endif()
