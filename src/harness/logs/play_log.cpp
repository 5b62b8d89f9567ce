#include "harness/logs/play_log.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "harness/logs/log_file.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/yaml_file.hpp"
#include "loader/text/suggestion.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline logs {
namespace {

constexpr std::uintmax_t max_log_size = 1024 * mebibyte;

// Then two names that look alike may differ.
bool has_combining_accent(std::string_view text) {
  return text.find('\xCC') != std::string_view::npos;
}

}  // namespace

PlayLog::PlayLog(const Field& field, LogTables& tables, std::span<const LogRole> roles,
                 std::initializer_list<std::string_view> own_keys, std::string_view actor,
                 StatedAngles stated)
    : field_(field), space_(field.is_map() ? field.checked_space() : field.space()) {
  std::vector<std::string_view> keys{"log",   "columns",   "where",     "start",
                                     "space", "time_unit", "angle_unit"};
  keys.insert(keys.end(), own_keys);
  if (field.is_map()) field.allow_keys(keys);
  keys.clear();
  for (const LogRole role : roles) keys.push_back(word(role));
  if (const auto columns = option("columns")) columns->allow_keys(keys);

  const Field name = field.is_map() ? field.require("log") : field;
  const std::optional<Field> clock = stated_column(LogRole::t);
  const LogTables::Key key{read_path(name), clock ? column_key(clock->text("a name")) : ""};
  if (!tables.by_file.contains(key)) {
    tables.by_file[key] = blaming(name.place(), std::string(name.key()), [&] {
      return parse_log(read_file(key.first, max_log_size), path_text(key.first), key.second,
                       tables.cut_end);
    });
  }
  table_ = &tables.by_file[key];
  vectors_ = find_vectors(table_->columns);
  is_path_ = std::ranges::count(roles, LogRole::yaw) > 0;

  for (const LogRole role : roles) find_column(role);
  if (!has(LogRole::t)) find_engine_clock();
  find_position();
  if (is_path_) find_rotation(stated);
  for (const LogRole role : roles) find_unit(role);
  refuse_shifted_cells();
  choose_rows(roles, actor);
  find_clock();
  find_start(tables.first_stamp);
  if (!actor.empty()) refuse_mixed_actors(actor);
  refuse_unread_position();
  if (is_path_) refuse_unread_rotation(stated);
}

std::optional<Field> PlayLog::option(std::string_view key) const {
  return field_.is_map() ? field_.find(key) : std::nullopt;
}

std::optional<Field> PlayLog::stated_column(LogRole role) const {
  const std::optional<Field> columns = option("columns");
  return columns ? columns->find(word(role)) : std::nullopt;
}

void PlayLog::choose_rows(std::span<const LogRole> roles, std::string_view actor) {
  for (std::size_t row = 0; row < table_->row_count(); ++row) {
    const auto is_filled = [&](LogRole role) {
      return role != LogRole::actor && !text(row, role).empty();
    };
    if (std::any_of(roles.begin(), roles.end(), is_filled)) rows_.push_back(row);
  }
  if (rows_.empty()) field_.fail(table_->file + " has no rows");

  const auto keep = [&](std::size_t column, std::string_view wanted, const Field& place,
                        const std::string& advice) {
    std::set<std::string_view> others;
    std::erase_if(rows_, [&](std::size_t row) {
      const std::string_view cell = table_->cell(row, column);
      if (cell != wanted && !cell.empty() && others.size() < 1000) others.insert(cell);
      return cell != wanted;
    });
    if (!rows_.empty()) return;
    const bool accents_differ =
        has_combining_accent(wanted) != std::ranges::any_of(others, has_combining_accent);
    place.fail(fmt::format(
        "no row of {} fits{}: {}", table_->file,
        accents_differ
            ? " (one file stores its accents as separate characters; copy the name from the log)"
            : advice,
        unknown_name(table_->columns[column], wanted, std::vector(others.begin(), others.end()))));
  };
  const std::optional<std::size_t> actors = columns_[index(LogRole::actor)].at;
  const std::optional<Field> where = option("where");
  for (const Field& entry : where ? where->entries() : std::vector<Field>{}) {
    const std::size_t column = column_named(entry, entry.key());
    keep(column, entry.text(), entry, "");
    if (column == actors) actor = {};
  }
  if (actors && !actor.empty()) {
    refuse_stray_rows(actor);
    keep(*actors, actor, field_,
         fmt::format(" (choose others with where: {{{}: NAME}})", table_->columns[*actors]));
  }
}

std::string_view PlayLog::text(std::size_t row, LogRole role) const {
  return has(role) ? table_->cell(row, *columns_[index(role)].at) : std::string_view{};
}

void PlayLog::fail(std::size_t row, const std::string& cause) const {
  throw InputError({table_->file, table_->line(row)}, cause);
}

void PlayLog::fail(std::size_t row, LogRole role, const std::string& cause) const {
  fail_in_column(row, has(role) ? *columns_[index(role)].at : *rotation_->parts[0], cause);
}

void PlayLog::fail_in_column(std::size_t row, std::size_t column, const std::string& cause) const {
  fail(row, fmt::format("{}: {}", table_->columns[column], cause));
}

void PlayLog::fail_for_lack_of(LogRole role) const {
  constexpr std::size_t most_listed = 20;
  const std::span names(table_->columns.data(), std::min(table_->columns.size(), most_listed));
  const bool hints_at_space = (role == LogRole::y || role == LogRole::z) && has(LogRole::x);
  field_.fail(fmt::format(
      "{0} has no column {1} among [{2}]; name it with columns: {{{1}: NAME}}{3}", table_->file,
      word(role), join_words(names), hints_at_space ? ", or state the log's 'space'" : ""));
}

}  // namespace sightline::inline logs
