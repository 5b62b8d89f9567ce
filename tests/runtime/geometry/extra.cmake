# The tests choose each of Highway's targets in turn.
target_link_libraries(geometry_tests PRIVATE hwy::hwy)
