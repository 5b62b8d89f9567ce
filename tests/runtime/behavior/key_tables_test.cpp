#include <bit>
#include <boost/test/unit_test.hpp>

#include "harness/platform/files.hpp"
#include "harness/scenario/file/script_keys.hpp"
#include "loader/text/numbers.hpp"

namespace sightline {
namespace {

template <class Value>
std::string default_text(const Key& key, const Value& value) {
  if (key.required) return "required";
  if constexpr (Worded<Value>) {
    return std::string(word(value));
  } else if constexpr (std::same_as<Value, bool>) {
    return value ? "true" : "false";
  } else if constexpr (requires { measure_of(value); }) {
    return number_text(std::bit_cast<std::int64_t>(value), measure_of(value), key.limits);
  } else {
    return "";
  }
}

// Leaves out the keys that the page lists elsewhere.
template <class Value>
void check_table(const Value& value, const auto&... listed_elsewhere) {
  std::vector<std::string_view> skipped;
  (visit_keys(listed_elsewhere, [&](const Key& key, auto&&...) { skipped.push_back(key.help); }),
   ...);
  std::string table = "| key | default | meaning |\n|---|---|---|\n";
  visit_keys(value, [&](const Key& key, const auto& member) {
    if (std::count(skipped.begin(), skipped.end(), key.help) > 0) return;
    table += "| `" + std::string(key.name) + "` | " + default_text(key, member) + " | " +
             std::string(key.help) + " |\n";
  });
  const std::string page = read_file(SIGHTLINE_SOURCE_DIR "/docs/behavior-keys.md", mebibyte);
  BOOST_TEST(page.find(table) != std::string::npos, "docs/behavior-keys.md must hold:\n" << table);
}

}  // namespace

BOOST_AUTO_TEST_CASE(the_reference_lists_every_key_of_behaviour_as_it_is_read) {
  check_table(BehaviorLibrary{});
  check_table(Behavior{});
  check_table(RolePlans{});
  check_table(RolePlan{});
  check_table(Trigger{});
  check_table(ModeGraph{});
  check_table(Mode{});
  check_table(Transition{});
  check_table(GraphVariant{});
  check_table(Task{});
  check_table(Condition{});
  check_table(TagTest{});
  check_table(Effects{});
  check_table(ActionSet{});
  check_table(Action{});
  check_table(TaskSet{});
  check_table(ManagedTask{}, Action{});
  check_table(WrittenScript{});
  check_table(WrittenCue{}, Effects{});
  check_table(StandIn{});
  check_table(AgentSettings{});
}

}  // namespace sightline
