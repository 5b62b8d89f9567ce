#include <bit>
#include <boost/test/unit_test.hpp>

#include "harness/platform/files.hpp"
#include "loader/yaml/key_reader.hpp"
#include "runtime/core/text.hpp"
#include "runtime/policy/keys.hpp"

namespace sightline {
namespace {

// The rows of the reference table, from the keys' own descriptions.
struct Rows {
  std::string prefix;
  std::string& table;

  void add(const Key& key, const std::string& values, const std::string& preset) const {
    const std::string shown = key.required          ? "required"
                              : key.same_as.empty() ? preset
                                                    : "as `" + std::string(key.same_as) + '`';
    table += "| `" + prefix + std::string(key.name) + "` | " + values + " | " + shown + " | " +
             std::string(key.help) + " |\n";
  }

  template <class Value>
  void descend(const Key& key, std::string_view step) const {
    Value value;
    if (key.same_as.empty())
      visit_keys(value, Rows{prefix + std::string(key.name).append(step), table});
  }

  template <class Value>
  void operator()(const Key& key, const Value& value, const auto&... /*same_as*/) const {
    if constexpr (Described<Value>) {
      add(key, "map", "");
      descend<Value>(key, ".");
    } else if constexpr (Worded<Value>) {
      add(key, join_words(all_words<Value>, " or "), std::string(word(value)));
    } else if constexpr (std::same_as<Value, bool>) {
      add(key, "true or false", value ? "true" : "false");
    } else if constexpr (std::same_as<Value, std::string>) {
      add(key, "name", value);
    } else if constexpr (requires { measure_of(value); }) {
      number(key, measure_of(value), value);
    } else {
      collection(key, value);
    }
  }

  void number(const Key& key, const Measure& measure, const auto& value) const {
    const bool above_zero = key.limits.min == 1 && measure.suffixes[0].decimals > 0;
    add(key,
        (above_zero ? "above 0" : number_text(key.limits.min, measure)) + " to " +
            number_text(key.limits.max, measure) + (key.limits.word.empty() ? "" : ", or ") +
            std::string(key.limits.word),
        number_text(std::bit_cast<std::int64_t>(value), measure, key.limits));
  }

  template <class Items>
  void collection(const Key& key, const Items& items) const {
    using Item = typename Items::value_type;
    constexpr bool is_optional = std::same_as<Items, std::optional<Item>>;
    constexpr bool is_named = requires(Item item) { item.name; };
    if constexpr (Described<Item>) {
      add(key, is_optional || is_named ? "map" : "list", "none");
      if (key.name != "archetypes")
        descend<Item>(key, is_optional ? "." : is_named ? ".NAME." : "[].");
    } else if constexpr (Worded<Item>) {
      add(key, "list of " + join_words(all_words<Item>),
          items.empty() ? "none" : join_words(items));
    } else {
      add(key, "list", "none");
    }
  }
};

template <class Value>
void check_documented() {
  std::string table;
  const Value value;
  visit_keys(value, Rows{"", table});
  const std::string page = read_file(SIGHTLINE_SOURCE_DIR "/docs/policies.md", mebibyte);
  BOOST_TEST(page.find(table) != std::string::npos, "docs/policies.md must hold these rows:\n"
                                                        << table);
}

}  // namespace

BOOST_AUTO_TEST_CASE(the_reference_lists_every_policy_key_as_it_is_read) {
  check_documented<Policy>();
  check_documented<Archetype>();
}

}  // namespace sightline
