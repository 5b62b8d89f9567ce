#include "harness/commands/route/question_flags.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "harness/cli/flags.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/yaml_writer.hpp"
#include "loader/text/suggestion.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cmd_route {
namespace {

constexpr std::array<const char*, 6> question_keys{"actor", "to", "speed", "never", "by", "cell"};

std::vector<std::string> split_words(std::string_view text, std::string_view separators) {
  std::vector<std::string> words;
  while (!text.empty()) {
    const std::size_t end = std::min(text.size(), text.find_first_of(separators));
    if (end > 0) words.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(text.size(), end + 1));
  }
  return words;
}

// "1,2,3" and "[1, 2, 3]" are lists, and "stand=3,crouch=1" is a map. The reader takes the rest,
// such as a marker or what an editor copies, as it would from a file.
void write_value(YamlWriter& out, std::string_view key, const std::string& text) {
  if (key == "to" && text.find(',') != std::string::npos &&
      text.find_first_of("(=") == std::string::npos) {
    out.list_of(split_words(text, "[], "), std::identity{});
  } else if (key == "speed" && text.find('=') != std::string::npos) {
    const std::vector<std::string> words = split_words(text, "=, ");
    if (words.size() % 2 != 0) throw InputError("--speed: write it as stand=3,crouch=1.2");
    out.map(YamlWriter::Layout::one_line, [&] {
      for (const std::string& word : words) out.text(word);
    });
  } else {
    out.text(text);
  }
}

std::string question_yaml(const Arguments& arguments) {
  YamlWriter out;
  out.list(YamlWriter::Layout::one_line, [&] {
    out.map(YamlWriter::Layout::one_line, [&] {
      out.entry("route", "asked");
      for (const char* key : question_keys) {
        if (const auto text = arguments.find(std::string("--") + key))
          write_value(out.text(key), key, *text);
      }
    });
  });
  return out.str();
}

}  // namespace

std::vector<Option> question_options() {
  return {
      {"--actor", "NAME", "Who takes the route, from its first place; needed if several fit"},
      {"--to", "X,Y,Z", "The goal, or a marker. Without it, a route that the scenario expects"},
      {"--speed", "V", "Its top speed; or of each stance that it may take: stand=3,crouch=1.2"},
      {"--never", "WHAT", "detected (the default), or noticed"},
      {"--by", "TIME", "The latest arrival (default: the scenario's duration)"},
      {"--cell", "LENGTH", "Look this finely everywhere before giving up, however long it takes"},
      {"--name", "NAME", "Which of the scenario's routes, if it expects several"}};
}

ScenarioFile load_with_question(const Arguments& arguments) {
  refuse_together(arguments, "--to", "--name",
                  "the one asks anew, and the other picks from the file");
  if (!arguments.has("--to")) {
    for (const char* key : question_keys) {
      if (arguments.has(std::string("--") + key))
        throw InputError(std::string("--") + key + " needs --to");
    }
    return load_scenario(arguments, "SCENARIO");
  }
  if (!arguments.has("--speed")) throw InputError("--to needs --speed");
  Overrides overrides = overrides_flag(arguments);
  overrides.push_back(parse_override("expect", question_yaml(arguments)));
  return ScenarioFile::load(path_from_utf8(arguments.get("SCENARIO")), overrides);
}

Scenario read_with_question(const Arguments& arguments, const ScenarioFile& file, std::size_t index,
                            LevelCache& levels, Workers& workers) {
  try {
    return file.read(index, levels, workers);
  } catch (const InputError& error) {
    if (!arguments.has("--to")) throw;
    const Place asked = file.root(index).require("expect").items().front().place();
    if (to_string(error.place()) != to_string(asked)) throw;
    const std::string cause = error.cause().substr(0, error.cause().find(" (given by --set)"));
    const auto is_about = [&](const char* key) {
      return cause.starts_with(std::string(key) + ':');
    };
    throw InputError(std::ranges::any_of(question_keys, is_about) ? "--" + cause : cause);
  }
}

const RouteExpectation& chosen_route(const Arguments& arguments, const Scenario& scenario) {
  const std::vector<RouteExpectation>& routes = scenario.routes;
  if (routes.empty())
    throw InputError({scenario.file}, "it expects no route, so ask for one with --to and --speed");
  const std::optional<std::string> name = arguments.find("--name");
  if (!name && routes.size() == 1) return routes.front();
  std::vector<std::string_view> names;
  for (const RouteExpectation& one : routes) {
    if (one.name == name) return one;
    names.emplace_back(one.name);
  }
  if (name) throw InputError("--name: " + unknown_name("route", *name, names));
  throw InputError({scenario.file}, "choose a route with --name: " + join_words(names, " or "));
}

}  // namespace sightline::inline cmd_route
