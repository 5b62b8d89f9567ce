#include "harness/commands/audit/playtest/playtest_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "harness/commands/audit/playtest/playtest_builder.hpp"
#include "harness/platform/json.hpp"
#include "loader/yaml/yaml_parser.hpp"

namespace sightline::inline cmd_audit {
namespace {

constexpr std::string_view read_flag = "--read";

// Nobody who moves is logged less often than every few seconds.
void refuse_milliseconds(const Playtest& playtest) {
  std::int64_t steps = 0;
  std::int64_t long_steps = 0;
  for (const PlaytestActor& actor : playtest.actors) {
    for (std::size_t row = 1; row < actor.poses.size(); ++row, ++steps)
      long_steps += actor.poses[row].time - actor.poses[row - 1].time >= seconds(6) ? 1 : 0;
  }
  if (steps < 20 || long_steps * 10 < steps * 9) return;
  throw InputError({playtest.file},
                   "read as seconds, nearly all rows are 6 s or more apart; say what the times "
                   "count, with time_unit: ms or time_unit: s");
}

Playtest read_rows(const Field& field, const std::string& file) {
  using enum LogRole;
  constexpr std::array roles{t,    x,    y,       z,     eye,       height, yaw,   pitch,
                             jump, sees, present, actor, archetype, target, state, cause};
  LogTables tables{.cut_end = CutEnd::dropped};
  PlayLog log(field, tables, roles, {});
  for (const LogRole role : {actor, x, target}) {
    if (!log.has(role)) log.fail_for_lack_of(role);
  }
  if (log.has(height) && !log.has_height()) {
    field.fail(
        "'height' is the body's, and no column says how high the feet are; add one, or name it "
        "with columns: {y: NAME, height: none}");
  }
  const bool is_cropped = field.find("start").has_value();
  PlaytestBuilder builder(log);
  for (const std::size_t row : log.rows()) {
    const Nanoseconds time = log.time(row);
    if (time.count < 0 && !is_cropped) log.fail(row, t, "this is before 0; give the log's 'start'");
    builder.add(row, std::max(time, {}));
  }
  log.finish(max_time);
  Playtest playtest = builder.finish();
  playtest.file = file;
  playtest.space = field.checked_space();
  if (log.is_time_unit_guessed()) refuse_milliseconds(playtest);
  return playtest;
}

// The reader of logs advises keys as a scenario would state them.
std::string with_flag_advice(const std::string& cause) {
  for (const std::string_view example : {"columns: {t: GameTime}", "time_unit: ms",
                                         "angle_unit: rad", "where: {run: 1}", "start: 60s"}) {
    const std::string key(example.substr(0, example.find(':')));
    if (cause.find(key + ':') != std::string::npos ||
        cause.find('\'' + key + '\'') != std::string::npos)
      return fmt::format("{} (audit takes such a key as in {} '{}')", cause, read_flag, example);
  }
  return cause;
}

}  // namespace

Playtest read_playtest(const std::string& file, Space space, const std::vector<std::string>& keys) {
  std::string text = "log: " + json_text(file) + '\n';
  for (const std::string& key : keys) text += key + '\n';
  try {
    const auto tree = parse_yaml(text, std::string(read_flag));
    return read_rows(Field(*tree).with_space(space), file);
  } catch (const InputError& error) {
    std::string cause = error.cause();
    if (error.place().file != read_flag) throw InputError(error.place(), with_flag_advice(cause));
    if (error.place().line > 1) throw InputError(fmt::format("{}: {}", read_flag, cause));
    for (const std::string& start : {std::string("log: "), file + ": "}) {
      if (cause.starts_with(start)) cause.erase(0, start.size());
    }
    if (cause.starts_with(file + ' ')) cause.replace(0, file.size(), "this log");
    throw InputError({file}, with_flag_advice(cause));
  }
}

}  // namespace sightline::inline cmd_audit
