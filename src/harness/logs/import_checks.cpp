// Logs that read without a fault, but would likely replay something that did not happen. Each
// refusal names the key that settles it.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "harness/logs/play_log.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline logs {
namespace {

bool is_word(std::string_view cell) {
  return !cell.empty() &&
         std::string_view("0123456789+-.([").find(cell[0]) == std::string_view::npos;
}

}  // namespace

void PlayLog::finish(Nanoseconds duration) const {
  if (row_with_comma_ && !comma_is_decimal_) {
    fail(*row_with_comma_,
         "a comma in a number here may mark decimals or thousands; save with decimal points and "
         "no thousands separators");
  }
  if (row_with_point_ && table_->separator == ';' && !point_is_decimal_ && has_whole_number_) {
    fail(*row_with_point_,
         "a point in a number here may mark decimals or thousands; save with decimal commas and "
         "no thousands separators");
  }
  const bool is_unit_guessed = is_time_unit_guessed();
  if (earliest_ > duration || latest_.count < 0) {
    field_.fail(fmt::format(
        "the rows of {} lie from {} to {} of a run that lasts {}; set 'start' to the log's time "
        "at which the run begins{}",
        table_->file, time_text(earliest_), time_text(latest_), time_text(duration),
        is_unit_guessed ? ", and 'time_unit' if its times are not seconds" : ""));
  }
  // Milliseconds or frames, taken for seconds, far outlast the run and are whole or far apart.
  const bool outlasts = latest_.count >= std::max(100 * billion, 2 * duration.count);
  const bool is_sparse = (latest_ - earliest_).count / std::ssize(rows_) >= 4 * billion;
  if (is_unit_guessed && outlasts && (is_sparse || !has_split_second_)) {
    field_.fail(fmt::format(
        "read as {}, '{}' in {} goes on until {}, in a run of {}; say which it counts, as in "
        "{{log: FILE, time_unit: ms}} or time_unit: s",
        clock_.decimals == 9 ? "seconds" : columns_[index(LogRole::t)].unit.name,
        column_name(LogRole::t), table_->file, time_text(latest_), time_text(duration)));
  }
  if (has(LogRole::yaw) && !columns_[index(LogRole::yaw)].has_stated_unit && has_split_degree_ &&
      !passes_two_pi_) {
    field_.fail(fmt::format(
        "no angle in {} passes 6.284, so '{}' may be in radians; say which, as in {{log: FILE, "
        "angle_unit: rad}} or angle_unit: deg",
        table_->file, column_name(LogRole::yaw)));
  }
}

// Extra cells may only come from a comma in a last text that nothing reads. Decimal commas, or a
// comma in an earlier text, would put a word among the numbers or a number among the words.
void PlayLog::refuse_shifted_cells() const {
  if (table_->long_rows.empty()) return;
  std::map<std::size_t, bool> holds_words;
  for (std::size_t at = 0; at < columns_.size(); ++at) {
    const auto role = static_cast<LogRole>(at);
    if (has(role)) holds_words[*columns_[index(role)].at] = role >= LogRole::stance;
  }
  for (const auto& part : rotation_ ? rotation_->parts : LogVector{}.parts) {
    if (part) holds_words[*part] = false;
  }
  const std::optional<Field> where = option("where");
  for (const Field& entry : where ? where->entries() : std::vector<Field>{})
    holds_words[column_named(entry, entry.key())] = true;
  const std::size_t first_unread = holds_words.rbegin()->first + 1;
  for (const std::size_t row : table_->long_rows) {
    bool is_in_place =
        first_unread < table_->header_width && is_word(table_->cell(row, first_unread));
    for (std::size_t column = 0; is_in_place && column < first_unread; ++column) {
      const std::string_view cell = table_->cell(row, column);
      is_in_place =
          cell.empty() || is_word(cell) == (holds_words.contains(column) && holds_words[column]);
    }
    if (is_in_place) continue;
    fail(row,
         fmt::format("this row has more cells than the header's {}{}", table_->header_width,
                     table_->separator == ','
                         ? "; put quotes round a text with a comma, and with decimal commas or "
                           "vectors separate cells by semicolons"
                         : ""));
  }
}

bool PlayLog::is_unread_number(std::size_t column) const {
  const auto is_read = [&](const Column& used) { return used.at == column; };
  if (std::ranges::any_of(columns_, is_read) || (rotation_ && rotation_->has_column(column)))
    return false;
  return std::ranges::any_of(rows_, [&](std::size_t row) {
    const std::string_view cell = table_->cell(row, column);
    return (!is_word(cell) || cell.find('=') != std::string_view::npos) &&
           cell.find_first_of("123456789") != std::string_view::npos;
  });
}

void PlayLog::refuse_unread_position() const {
  const LogRole up = is_z_up(space_) ? LogRole::z : LogRole::y;
  const LogRole lacking = has(LogRole::x) ? up : LogRole::x;
  if (has(lacking) || stated_column(lacking)) return;
  const LogVector* own = vector_with(LogRole::x);
  for (std::size_t column = 0; column < table_->columns.size(); ++column) {
    const std::string& name = table_->columns[column];
    const auto may_be_position = [&](const LogVector& vector) {
      return vector.has_column(column) &&
             (vector.kind == LogVector::Kind::position || vector.kind == LogVector::Kind::unknown);
    };
    const bool is_likely =
        lacking == up ? looks_like_height(name) || (own && own->has_column(column))
                      : looks_like_position(name) || std::ranges::any_of(vectors_, may_be_position);
    if (!is_likely || !is_unread_number(column)) continue;
    field_.fail(fmt::format(
        "{0} has '{1:.60}' but no {2}; name the {3} with columns: {{{4}}}, or write columns: "
        "{{{2}: none}}",
        table_->file, name, word(lacking), lacking == up ? "height" : "position",
        lacking == up ? fmt::format("{}: NAME", word(up)) : "x: NAME, y: NAME, z: NAME"));
  }
}

void PlayLog::refuse_unread_rotation(StatedAngles stated) const {
  const bool lacks_yaw =
      !has(LogRole::yaw) && !rotation_ && !stated_column(LogRole::yaw) && !stated.facing;
  const bool lacks_pitch =
      !has(LogRole::pitch) && !pitch_is_derived_ && !stated_column(LogRole::pitch) && !stated.pitch;
  const LogVector* angles = vector_with(LogRole::yaw);
  const bool has_euler_pitch =
      angles && angles->kind == LogVector::Kind::euler && space_ != Space::sightline;
  const auto refuse = [&](std::size_t column, LogRole role, std::string_view loss) {
    field_.fail(fmt::format(
        "{0} has '{1:.60}' but no {2}, so the actor would never {3}; name it with columns: "
        "{{{2}: NAME}}, or write columns: {{{2}: none}}",
        table_->file, table_->columns[column], word(role), loss));
  };
  for (const LogVector& vector : vectors_) {
    if (!lacks_yaw || !vector.is_rotation()) continue;
    const std::size_t part = vector.kind == LogVector::Kind::euler ? vertical_part() : 0;
    refuse(*vector.parts[part], LogRole::yaw, "turn");
  }
  for (std::size_t column = 0; column < table_->columns.size(); ++column) {
    const std::string& name = table_->columns[column];
    if (lacks_yaw && looks_like_rotation(name) && is_unread_number(column))
      refuse(column, LogRole::yaw, "turn");
    const bool is_pitch = column_key_without_unit(name).ends_with("pitch") ||
                          (has_euler_pitch && pitch_part(*angles) == column);
    if (lacks_pitch && is_pitch && is_unread_number(column))
      refuse(column, LogRole::pitch, "look up or down");
  }
}

void PlayLog::refuse_stray_rows(std::string_view actor) const {
  const std::string own = column_key(actor);
  const auto is_stray = [&](std::size_t row) {
    const std::string_view name = text(row, LogRole::actor);
    return name.empty() ? !text(row, LogRole::x).empty() : name != actor && column_key(name) == own;
  };
  const auto is_own = [&](std::size_t row) { return text(row, LogRole::actor) == actor; };
  const auto stray = std::ranges::find_if(rows_, is_stray);
  if (stray == rows_.end() || std::ranges::none_of(rows_, is_own)) return;
  fail(*stray, LogRole::actor,
       fmt::format(
           "'{0:.60}' may mean '{1}'; write that, or skip such rows with where: {{{2}: {1}}}",
           text(*stray, LogRole::actor), actor, column_name(LogRole::actor)));
}

void PlayLog::refuse_mixed_actors(std::string_view actor) const {
  if (has(LogRole::actor) || stated_column(LogRole::actor)) return;
  constexpr int most_columns_tried = 8;
  const std::string own = column_key(actor);
  int tried = 0;
  for (std::size_t column = 0; column < table_->columns.size(); ++column) {
    const std::string& name = table_->columns[column];
    if (!looks_like_actor(name) || ++tried > most_columns_tried) continue;
    std::set<std::string_view> names;
    for (const std::size_t row : rows_) names.insert(table_->cell(row, column));
    names.erase("");
    // A column such as 'id' or 'name' may also count rows, or tell events apart.
    const bool has_own = std::ranges::any_of(
        names, [&](std::string_view other) { return column_key(other).starts_with(own); });
    if (names.size() < 2 || (!has_own && is_vague_column(name))) continue;
    field_.fail(fmt::format(
        "'{0}' in {1} holds both '{2:.60}' and '{3:.60}'; pick one actor's rows with where: "
        "{{{0}: NAME}}, or keep all with columns: {{actor: none}}",
        name, table_->file, *names.begin(), *names.rbegin()));
  }
}

}  // namespace sightline::inline logs
