#include <array>
#include <boost/test/unit_test.hpp>
#include <initializer_list>
#include <set>
#include <string>

#include "harness/platform/thread_pool.hpp"
#include "harness/reference/omissions.hpp"
#include "harness/reference/reference.hpp"
#include "harness/reference/traces.hpp"
#include "runtime/snapshot/snapshot.hpp"

namespace sightline::generated {
namespace {

constexpr std::array small_kinds{Kind::lattice, Kind::creep, Kind::keep, Kind::relay, Kind::stroll};

// Agreement on runs in which nothing happens would prove nothing.
class Coverage {
 public:
  void want(const std::string& key, std::initializer_list<const char*> values) {
    for (const char* value : values) missing_.insert('"' + key + "\":" + value);
  }
  void note(const std::string& trace) {
    std::erase_if(missing_,
                  [&](const std::string& part) { return trace.find(part) != trace.npos; });
  }
  void check() const {
    for (const std::string& part : missing_) BOOST_ERROR("no generated run contains " << part);
  }

 private:
  std::set<std::string> missing_;
};

Coverage every_kind_of_event() {
  Coverage coverage;
  coverage.want("event", {R"("sight")", R"("heard")", R"("touch")", R"("damage")", R"("alert")",
                          R"("alert_expired")", R"("state")", R"("primary")"});
  coverage.want("why",
                {R"("still")", R"("range")", R"("angle")", R"("occluded")", R"("off_navmesh")"});
  coverage.want("why", {R"("absent")", R"("inactive")", R"("too_near")", R"("hidden")",
                        R"("smoke")", R"("faint")", R"("disabled")"});
  coverage.want("hidden", {"true"});
  coverage.want("target", {"\"(noise)\""});
  coverage.want("sense", {R"("damage")", R"("touch")", R"("sight")", R"("hearing")", R"("alert")"});
  coverage.want("from", {R"("unknown","to":"suspicious")", R"("unknown","to":"detected")",
                         R"("suspicious","to":"detected")", R"("suspicious","to":"forgotten")",
                         R"("detected","to":"lost")", R"("lost","to":"detected")",
                         R"("lost","to":"forgotten")", R"("forgotten","to":"suspicious")",
                         R"("forgotten","to":"detected")", R"("detected","to":"forgotten")"});
  coverage.want("contact", {"true", "false"});
  coverage.want("hops", {"1}", "2}", "3}"});
  coverage.want("target", {"null"});
  coverage.want("angle", {"45.000", "90.000"});
  coverage.want("distance", {"0.000", "5.000"});
  return coverage;
}

void require_same_on_threads(const Scenario& scenario, const std::string& wanted, Kind kind,
                             std::uint64_t seed) {
  for (const std::size_t threads : {2U, 3U}) {
    ThreadPool pool(threads);
    BOOST_TEST_CONTEXT(threads << " threads") {
      require_same(wanted, runtime_trace(scenario, {.workers = &pool}), kind, seed);
    }
  }
}

template <class Check>
void for_small_scenarios(std::uint64_t usual, Check check) {
  for (const std::uint64_t seed : seeds(usual)) {
    for (const Kind kind : small_kinds) check(kind, seed);
  }
}

}  // namespace

BOOST_AUTO_TEST_CASE(the_runtime_gives_the_plain_trace) {
  Coverage coverage = every_kind_of_event();
  Omissions omissions;
  for_small_scenarios(38, [&](Kind kind, std::uint64_t seed) {
    const Scenario scenario = load(kind, seed);
    const std::string wanted = trace_of(scenario, reference_events(scenario));
    require_same(wanted, runtime_trace(scenario), kind, seed);
    coverage.note(wanted);
    if (has_usual_seeds()) omissions.note(scenario, wanted);
  });
  for (const std::uint64_t seed : seeds(3)) {
    const Scenario crowd = load(Kind::crowd, seed);
    const std::string wanted = trace_of(crowd, reference_events(crowd));
    require_same(wanted, runtime_trace(crowd), Kind::crowd, seed);
    require_same_on_threads(crowd, wanted, Kind::crowd, seed);
    coverage.note(wanted);
  }
  if (!has_usual_seeds()) return;
  coverage.check();
  omissions.check();
}

BOOST_AUTO_TEST_CASE(staggered_samples_give_the_plain_trace) {
  int moved = 0;
  for_small_scenarios(5, [&](Kind kind, std::uint64_t seed) {
    Scenario scenario = load(kind, seed);
    const std::string in_step = runtime_trace(scenario);
    scenario.stagger = true;
    const std::string wanted = trace_of(scenario, reference_events(scenario));
    require_same(wanted, runtime_trace(scenario), kind, seed);
    if (wanted != in_step) ++moved;
  });
  BOOST_TEST(moved > 0);
}

// A trace shows a pair only when it changes. A snapshot shows all of it.
BOOST_AUTO_TEST_CASE(pairs_that_wait_end_as_those_stepped_on_every_tick) {
  for_small_scenarios(8, [](Kind kind, std::uint64_t seed) {
    Scenario scenario = load(kind, seed);
    scenario.stagger = seed % 2 == 0;
    Replay waiting(scenario);
    Replay stepping(scenario);
    while (waiting.next_tick() && stepping.next_tick()) {
      for (ActorId actor = 0; actor < scenario.actors.size(); ++actor) {
        // It has no pair with itself, so this only makes all the others due.
        if (scenario.actors[actor].spec.archetype) stepping.simulation().forget(actor, actor);
      }
      if (waiting.tick().count % 13 != 12) continue;
      std::array<std::string, 2> saved;
      write_snapshot(waiting.simulation(), 0, saved[0]);
      write_snapshot(stepping.simulation(), 0, saved[1]);
      BOOST_REQUIRE_MESSAGE(saved[0] == saved[1], "seed " << seed << " of kind "
                                                          << static_cast<int>(kind) << ", tick "
                                                          << waiting.tick().count);
    }
  });
}

BOOST_AUTO_TEST_CASE(more_threads_than_observers_change_nothing) {
  for_small_scenarios(3, [](Kind kind, std::uint64_t seed) {
    const Scenario scenario = load(kind, seed);
    require_same_on_threads(scenario, runtime_trace(scenario), kind, seed);
  });
}

BOOST_AUTO_TEST_CASE(the_order_of_writing_changes_nothing) {
  for_small_scenarios(8, [](Kind kind, std::uint64_t seed) {
    BOOST_REQUIRE(random_scenario(kind, seed, 0) != random_scenario(kind, seed, seed + 1));
    require_same(runtime_trace(load(kind, seed)), runtime_trace(load(kind, seed, seed + 1)), kind,
                 seed);
  });
}

BOOST_AUTO_TEST_CASE(every_frame_rate_gives_the_reference) {
  for_small_scenarios(5, [](Kind kind, std::uint64_t seed) {
    const Scenario scenario = load(kind, seed);
    const std::string reference = runtime_trace(scenario);
    for (const FrameRate rate : default_frame_rates()) {
      BOOST_TEST_CONTEXT("at the frame rate " << to_string(rate)) {
        require_same(reference, runtime_trace(scenario, {.rate = rate}), kind, seed);
      }
    }
  });
}

BOOST_AUTO_TEST_CASE(poses_read_per_frame_give_the_plain_trace) {
  const std::vector<FrameRate> rates = default_frame_rates();
  int drifted = 0;
  std::size_t runs = 0;
  for_small_scenarios(9, [&](Kind kind, std::uint64_t seed) {
    Scenario scenario = load(kind, seed);
    scenario.loop.poses = PoseMode::frame;
    const FrameRate rate = rates[runs++ % rates.size()];
    const std::string wanted = trace_of(scenario, reference_events(scenario, rate));
    BOOST_TEST_CONTEXT("at the frame rate " << to_string(rate)) {
      require_same(wanted, runtime_trace(scenario, {.rate = rate}), kind, seed);
    }
    if (wanted != runtime_trace(scenario)) ++drifted;
  });
  BOOST_TEST(drifted > 0);
}

}  // namespace sightline::generated
