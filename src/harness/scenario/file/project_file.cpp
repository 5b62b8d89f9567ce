#include "harness/scenario/file/project_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/platform/files.hpp"
#include "harness/platform/yaml_file.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline scenario {
namespace {

constexpr std::array<std::string_view, 4> project_names{"sightline.yaml", "sightline.yml",
                                                        "sightline.yaml.txt", "sightline.yml.txt"};

std::vector<Field> one_or_several(const Field& field, std::size_t most) {
  return field.is_list() ? field.items(most) : std::vector{field};
}

std::map<std::string, State> read_state_words(const Field& field) {
  field.allow_keys(all_words<State>);
  std::map<std::string, State> states;
  for (const Field& entry : field.entries()) {
    const State state = *from_word<State>(entry.key());
    for (const Field& item : one_or_several(entry, 1000)) {
      const State first = states.emplace(item.name(), state).first->second;
      if (first != state) item.fail(fmt::format("'{}' is under {} too", item.text(), word(first)));
    }
  }
  return states;
}

void read_accepted_findings(const Field& field, Project& project) {
  if (!field.is_map() && field.node().kind != YamlNode::Kind::null)
    field.fail("give each its reason, as in {NAME: why it is meant}");
  for (const Field& entry : field.named_entries(10'000)) {
    const std::string reason(entry.text("the reason why this finding is accepted"));
    if (reason.find_first_not_of(' ') == std::string::npos) entry.fail("say why it is accepted");
    project.findings[std::string(entry.key())] = {reason, entry.place()};
  }
}

std::optional<Project> project_in(const std::filesystem::path& folder) {
  std::optional<Project> project;
  for (const std::string_view name : project_names) {
    std::error_code absent;
    if (!std::filesystem::is_regular_file(folder / name, absent)) continue;
    const auto tree = load_plain_yaml((folder / name).lexically_normal());
    if (!is_project(*tree)) continue;
    if (project) {
      throw InputError({tree->file()}, fmt::format("{} is a project file too; keep one of them",
                                                   path_text(project->file)));
    }
    project = read_project(Field(*tree));
  }
  return project;
}

}  // namespace

std::vector<FrameRate> read_frame_rates(const Field& field) {
  std::vector<FrameRate> rates;
  for (const Field& item : one_or_several(field, 100)) {
    const std::optional<FrameRate> rate = parse_frame_rate(item.text("a frame rate"));
    if (!rate) item.fail(fmt::format("'{}' is not {}", item.text(), frame_rate_forms()));
    rates.push_back(*rate);
  }
  if (rates.empty()) field.fail("name at least one rate");
  return rates;
}

Project read_project(const Field& top) {
  top.allow_keys({"game", "space", "states", "fps", "verdicts", "level", "requirements", "timeout",
                  "tolerance", "findings"});
  Project project{.file = path_from_utf8(top.place().file)};
  project.conventions.space = top.checked_space();
  if (const auto game = top.find("game")) {
    project.game = game->text("a command on one line, in quotes if it starts with one");
    project.game_place = game->place();
    if (project.game.empty()) game->fail("the command is empty");
  }
  if (const auto states = top.find("states"))
    project.conventions.states = read_state_words(*states);
  if (const auto fps = top.find("fps")) project.rates = read_frame_rates(*fps);
  if (const auto verdicts = top.find("verdicts")) {
    for (const Field& item : one_or_several(*verdicts, 100))
      project.verdicts.insert(item.choice<GameVerdict>());
    if (project.verdicts.empty()) verdicts->fail("name at least one verdict");
  }
  if (const auto level = top.find("level")) project.level = read_path(*level);
  if (const auto file = top.find("requirements")) project.requirements = read_path(*file);
  if (const auto timeout = top.find("timeout"))
    project.timeout = timeout->number<Nanoseconds>(any_span.above_zero());
  if (const auto tolerance = top.find("tolerance"))
    project.tolerance = tolerance->number<Nanoseconds>(any_span);
  if (const auto findings = top.find("findings")) read_accepted_findings(*findings, project);
  return project;
}

bool is_project(const YamlTree& tree) {
  const std::string name = lower_case(path_text(path_from_utf8(tree.file()).filename()));
  if (std::ranges::count(project_names, name) == 0) return false;
  const Field top(tree);
  if (!top.is_map()) return true;
  const std::optional<Field> requirements = top.find("requirements");
  return !top.find("archetypes") && !top.find("actors") &&
         !(requirements && requirements->is_map() && top.entries().size() == 1);
}

Project find_project(const std::filesystem::path& folder) {
  namespace fs = std::filesystem;
  // By relative steps, so that messages name the file as the user would.
  fs::path step = folder.empty() ? "." : folder;
  for (fs::path whole = (fs::absolute(step) / "").lexically_normal().parent_path();;
       whole = whole.parent_path(), step = (step / "..").lexically_normal()) {
    if (auto project = project_in(step)) return *project;
    std::error_code absent;
    if (!whole.has_relative_path() || fs::exists(whole / ".git", absent)) return {};
  }
}

}  // namespace sightline::inline scenario
