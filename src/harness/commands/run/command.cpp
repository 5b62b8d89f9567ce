#include <fmt/format.h>

#include <future>
#include <utility>

#include "harness/cli/flags.hpp"
#include "harness/cli/output_paths.hpp"
#include "harness/commands/commands.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/outputs.hpp"
#include "harness/platform/thread_pool.hpp"
#include "harness/scenario/play/replay.hpp"
#include "harness/trace/timeline.hpp"
#include "harness/trace/trace_recorder.hpp"
#include "harness/trace/trace_writer.hpp"
#include "loader/text/suggestion.hpp"

namespace sightline {
namespace {

using Sink = std::function<void(std::string_view)>;

Detail parse_detail(const std::string& text) {
  const std::optional<Detail> detail = from_word<Detail>(text);
  if (!detail) throw InputError(unknown_name("value", text, all_words<Detail>));
  return *detail;
}

template <class Writer>
void play(const Scenario& scenario, const ReplayOptions& options, const Writer& writer,
          const Sink& sink, Terminal& terminal) {
  constexpr std::size_t block_size = std::size_t{1} << 16;
  constexpr std::size_t events_at_once = 1000;
  Replay replay(scenario, options);
  BehaviorRecorder recorder(scenario, writer.scope());
  std::string text;
  writer.write_header(text);
  const auto flush_if_full = [&] {
    if (text.size() < block_size) return;
    sink(text);
    text.clear();
  };
  const auto write = [&](std::span<const Event> events) {
    for (std::size_t first = 0; first < events.size(); first += events_at_once) {
      writer.write_events(events.subspan(first, std::min(events_at_once, events.size() - first)),
                          text);
      flush_if_full();
    }
  };
  // With threads to spare, many ticks' events are written while the next ticks run.
  std::vector<Event> gathered;
  std::vector<Event> unwritten;
  std::future<void> writing;
  while (replay.next_tick()) {
    const std::span<const Event> events = replay.simulation().events();
    if (scenario.behavior) {
      write(events);
      writer.write_behavior(recorder.take(replay), text);
      flush_if_full();
    } else if (options.workers->thread_count() > 1) {
      gathered.insert(gathered.end(), events.begin(), events.end());
      if (gathered.size() > 10 * events_at_once) {
        if (writing.valid()) writing.get();
        unwritten = std::exchange(gathered, {});
        writing = std::async(std::launch::async, write, std::span(unwritten));
      }
    } else {
      write(events);
    }
    if (terminal.progress_is_due()) {
      terminal.show_progress(
          fmt::format("tick {} of {}", replay.tick().count, scenario.last_tick().count));
    }
  }
  if (writing.valid()) writing.get();
  write(gathered);
  if (replay.clock_fault()) throw std::logic_error("the runtime's clock ran the wrong ticks");
  writer.write_end(text);
  sink(text);
}

ExitStatus run(const Arguments& arguments, Terminal& terminal) {
  const Detail detail = parse_flag(arguments, "--detail", parse_detail).value_or(Detail::full);
  const bool for_client = arguments.has("--client");
  if (for_client && arguments.has("--detail")) throw InputError("--client takes no --detail");
  ThreadPool workers(thread_count_flag(arguments, "--threads", 1));
  const ReplayOptions options{.rate = rate_flag(arguments), .workers = &workers};
  const ScenarioFile file = load_scenario(arguments, "FILE");
  const std::optional<std::string> out = arguments.find("--trace");
  const Sink print = [&](std::string_view text) { terminal.print(text); };
  LevelCache levels;

  if (!out) {
    const bool all = !arguments.has("--case");
    for (std::size_t index = 0; index < file.case_names().size(); ++index) {
      if (!all && index != case_flag(arguments, file)) continue;
      const Scenario scenario = file.read(index, levels, workers);
      if (all && index > 0) print("\n");
      play(scenario, options, TimelineWriter(scenario, detail, for_client), print, terminal);
    }
    return ExitStatus::passed;
  }

  const Scenario scenario = file.read(case_flag(arguments, file), levels, workers);
  const TraceWriter writer(scenario, detail, for_client);
  if (*out == "-") {
    play(scenario, options, writer, print, terminal);
    return ExitStatus::passed;
  }
  AtomicFile trace(output_path(*out));
  play(scenario, options, writer, [&](std::string_view text) { trace.write(text); }, terminal);
  trace.commit();
  return ExitStatus::passed;
}

}  // namespace

Command run_command() {
  return {"run",
          "Replay one scenario: print its timeline, or write its trace",
          "sightline run scenarios/keep/break_in.yaml --fps 30 --trace break_in.jsonl",
          {{"FILE", "", "The scenario", Option::Count::required},
           {"--case", "NAME", "One of its cases"},
           set_option(),
           {"--fps", "RATE", "A frame rate, jitter or hitch; without it, the reference run"},
           {"--trace", "OUT", "Write the trace to a file, or to standard output with -"},
           {"--detail", "D", "full (the default), events or states"},
           {"--client", "", "Only what a game's client may know: movement, actions and hits"},
           {"--threads", "N", "Threads for the simulation (default 1)"}},
          run};
}

}  // namespace sightline
