target_link_libraries(level_tests PRIVATE nlohmann_json::nlohmann_json meshoptimizer::meshoptimizer)
if(SIGHTLINE_BAKE)
  target_compile_definitions(level_tests PRIVATE SIGHTLINE_WITH_RECAST)
endif()
