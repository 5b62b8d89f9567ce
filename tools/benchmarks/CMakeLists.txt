# The programs that tools/bench runs. Only these link Embree.
find_package(embree REQUIRED CONFIG)

function(sightline_benchmark name)
  add_executable(${name} ${name}.cpp ${ARGN})
  sightline_compiler_options(${name})
  target_link_libraries(${name} PRIVATE sightline_harness)
endfunction()

sightline_benchmark(generate town.cpp)

sightline_benchmark(lines)
target_link_libraries(lines PRIVATE embree)

add_executable(game_loop game_loop.cpp)
sightline_compiler_options(game_loop)
target_link_libraries(game_loop PRIVATE sightline_loader embree)

sightline_benchmark(navigation)
target_link_libraries(navigation PRIVATE sightline_recast)

# The peer is free of the project's floating-point rules, and is tuned for this very machine.
add_executable(crowd_peer crowd_peer.cpp)
target_compile_features(crowd_peer PRIVATE cxx_std_20)
target_compile_options(crowd_peer PRIVATE -O3 -march=native)
target_link_libraries(crowd_peer PRIVATE embree)
