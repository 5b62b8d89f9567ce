#include "harness/platform/child_process.hpp"

#include <boost/test/unit_test.hpp>
#include <thread>

#include "harness/platform/outputs.hpp"
#include "support/test_folder.hpp"

namespace sightline {
namespace {

using namespace std::chrono_literals;

ChildResult run_script(const std::string& script, std::chrono::nanoseconds timeout = 60s) {
  return run_child({"sh", "-c", script}, {timeout});
}

// A killed process is gone, or waits for its parent to collect it.
bool ends(const std::string& id) {
  const std::string script = "while grep -qs ') [^ZX]' /proc/" + id + "/stat; do sleep 0.01; done";
  return run_script(script).fault.empty();
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(child_process, TestFolder)

BOOST_AUTO_TEST_CASE(words_arrive_as_they_are_and_there_is_no_input) {
  const ChildResult result = run_child(
      {"sh", "-c", R"(printf '<%s>' "$@"; cat)", "sh", "$HOME", "*", "it's > é", "", "a\\b"},
      {60s});
  BOOST_TEST(result.fault == "");
  BOOST_TEST(result.output == "<$HOME><*><it's > é><><a\\b>");
}

BOOST_AUTO_TEST_CASE(each_way_to_fail_is_named) {
  BOOST_TEST(run_script("exit 7").fault == "exited with status 7");
  BOOST_TEST(run_script("kill -KILL $$").fault == "crashed with signal 9");
  BOOST_TEST(run_script("exec sleep 600", 1ms).fault == timeout_fault);
  BOOST_TEST(run_script("exec yes", 50ms).fault == timeout_fault);
  BOOST_TEST(run_child({"./absent"}, {60s}).fault.starts_with("could not be started"));
}

BOOST_AUTO_TEST_CASE(the_end_of_both_streams_is_kept) {
  const std::string output = run_script("seq 100000; echo a >&2; echo b >/dev/stdout").output;
  BOOST_TEST(output.ends_with("\n100000\na\nb\n"));
  BOOST_TEST(output.size() == 4096U);
}

BOOST_AUTO_TEST_CASE(a_child_that_closes_its_output_is_still_waited_for) {
  BOOST_TEST(run_script("exec >&- 2>&-; sleep 0.05; exit 3").fault == "exited with status 3");
}

BOOST_AUTO_TEST_CASE(what_a_child_leaves_running_is_ended) {
  const ChildResult result = run_script("sleep 600 & printf $!");
  BOOST_TEST(result.fault == "");
  BOOST_TEST(ends(result.output));
}

BOOST_AUTO_TEST_CASE(a_child_inherits_no_draft) {
  const AtomicFile file("a");
  const std::string open_files = run_script("ls -l /proc/$$/fd").output;
  BOOST_TEST(open_files.find("/dev/null") != std::string::npos);
  BOOST_TEST(open_files.find(".sightline-") == std::string::npos);
}

BOOST_AUTO_TEST_CASE(threads_each_get_their_own_child) {
  std::vector<ChildResult> results(8);
  std::vector<std::thread> threads;
  threads.reserve(results.size());
  for (std::size_t index = 0; index < results.size(); ++index) {
    threads.emplace_back(
        [&, index] { results[index] = run_script("printf " + std::to_string(index)); });
  }
  for (std::size_t index = 0; index < results.size(); ++index) {
    threads[index].join();
    BOOST_TEST(results[index].fault + results[index].output == std::to_string(index));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace sightline
