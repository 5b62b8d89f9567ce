#include <boost/test/unit_test.hpp>

#include "harness/level/level_cache.hpp"
#include "harness/platform/thread_pool.hpp"

namespace sightline {

BOOST_AUTO_TEST_CASE(every_task_runs_once_in_batch_after_batch) {
  ThreadPool pool(3);
  std::vector<int> runs(7);
  for (int batch = 0; batch < 500; ++batch)
    pool.run(runs.size(), [&](std::size_t task) { ++runs[task]; });
  BOOST_TEST(runs == std::vector<int>(7, 500));
}

BOOST_AUTO_TEST_CASE(the_first_tasks_exception_is_thrown_on) {
  ThreadPool pool(3);
  const auto failing = [](std::size_t task) {
    if (task >= 5) throw InputError(std::to_string(task));
  };
  BOOST_CHECK_EXCEPTION(pool.run(50, failing), InputError,
                        [](const InputError& error) { return error.cause() == "5"; });
}

BOOST_AUTO_TEST_CASE(a_shared_level_is_read_and_baked_once) {
  const std::filesystem::path folder = SIGHTLINE_SOURCE_DIR "/scenarios/levels";
  LevelCache levels;
  ThreadPool pool(3);
  std::vector<Level> loaded(12);
  pool.run(loaded.size(), [&](std::size_t task) {
    Workers alone;
    const auto mesh = task % 2 == 0 ? folder / "pit.obj" : folder / "../levels/pit.obj";
    loaded[task] = levels.load({{.meshes = {{.file = mesh}}, .navmesh = BakeSettings{}}}, alone);
  });
  BOOST_TEST(levels.files_read() == 1);
  BOOST_TEST(levels.bakes() == 1);
  BOOST_TEST(loaded.front().collision == loaded.back().collision);
}

}  // namespace sightline
