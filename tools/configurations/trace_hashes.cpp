// Replays every scenario in a folder, and prints a hash of each full trace. See tools/determinism.
#include "runtime/geometry/vector_targets.hpp"
// The header above must come before Highway's.
#include <fmt/format.h>
#include <hwy/targets.h>

#include <algorithm>
#include <cstdio>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#include "harness/platform/files.hpp"
#include "harness/platform/thread_pool.hpp"
#include "harness/platform/yaml_file.hpp"
#include "harness/scenario/file/scenario_file.hpp"
#include "harness/scenario/play/replay.hpp"
#include "harness/trace/trace_recorder.hpp"
#include "harness/trace/trace_writer.hpp"

namespace sightline {
namespace {

namespace fs = std::filesystem;

void print(const std::string& text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
}

// FNV-1a. It must be the same on every configuration, which std::hash is not.
std::uint64_t hash_of(std::string_view bytes) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return hash;
}

std::string full_trace(const Scenario& scenario, const ReplayOptions& options) {
  const TraceWriter writer(scenario, Detail::full);
  Replay replay(scenario, options);
  std::string text;
  writer.write_header(text);
  BehaviorRecorder recorder(scenario, writer.scope());
  while (replay.next_tick()) {
    writer.write_events(replay.simulation().events(), text);
    writer.write_behavior(recorder.take(replay), text);
  }
  if (replay.clock_fault()) throw std::logic_error("the runtime's clock ran the wrong ticks");
  writer.write_end(text);
  return text;
}

std::vector<std::string> yaml_files(const std::string& folder) {
  std::vector<std::string> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.path().extension() == ".yaml") files.push_back(path_text(entry.path()));
  }
  std::sort(files.begin(), files.end());
  return files;
}

void replay_folder(const std::string& folder, std::size_t threads, bool prints_traces) {
  ThreadPool workers(threads);
  LevelCache levels;
  const std::vector<ReplayOptions> schedules{
      {.workers = &workers},
      {.rate = parse_frame_rate("59"), .workers = &workers},
      {.rate = parse_frame_rate("hitch"), .workers = &workers}};
  for (const std::string& name : yaml_files(folder)) {
    const std::shared_ptr<const YamlTree> tree = load_yaml(path_from_utf8(name));
    if (ScenarioFile::is_policy(*tree)) continue;
    const ScenarioFile file(tree);
    for (std::size_t index = 0; index < file.case_names().size(); ++index) {
      const Scenario scenario = file.read(index, levels, workers);
      for (const ReplayOptions& options : schedules) {
        const std::string trace = full_trace(scenario, options);
        print(fmt::format("{}:{}:{} {:016x} {}\n", name, file.case_names()[index],
                          options.rate ? to_string(*options.rate) : "reference", hash_of(trace),
                          trace.size()));
        if (prints_traces) print(trace);
      }
    }
  }
}

void choose_target(const std::string& name) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    if (name != hwy::TargetName(target)) continue;
    hwy::SetSupportedTargetsForTest(target);
    return;
  }
  throw std::invalid_argument("this build has no vector target " + name + " that runs here");
}

int run(const std::vector<std::string>& words) {
  if (words.size() == 1 && words[0] == "compiler") {
    print(__VERSION__ "\n");
  } else if (words.size() == 1 && words[0] == "targets") {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      print(std::string(hwy::TargetName(target)) + '\n');
    }
  } else if (words.size() == 4 && (words[0] == "hashes" || words[0] == "traces")) {
    choose_target(words[2]);
    replay_folder(words[1], std::stoul(words[3]), words[0] == "traces");
  } else {
    throw std::invalid_argument(
        "expected compiler, targets, or hashes|traces FOLDER TARGET THREADS");
  }
  return std::fflush(stdout) == 0 && std::ferror(stdout) == 0 ? 0 : 2;
}

}  // namespace
}  // namespace sightline

int main(int count, char** words) {
#ifdef _WIN32
  _setmode(_fileno(stdout), _O_BINARY);
#endif
  try {
    return sightline::run({words + 1, words + count});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "trace_hashes: %s\n", error.what());
    return 2;
  }
}
