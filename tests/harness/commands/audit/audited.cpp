#include "harness/commands/audit/audited.hpp"

#include <fmt/format.h>

#include "harness/commands/audit/playtest/playtest_reader.hpp"
#include "loader/yaml/yaml_parser.hpp"
#include "runtime/core/text.hpp"

namespace sightline {

std::string rows_at(int millisecond, const std::string& thief, const std::string& senses,
                    const std::string& more) {
  return fmt::format("{0},guard,0,0,0,0,thief,{1}\n{0},thief,{2},180,,,,,{3}\n",
                     thousandths_text(millisecond), senses, thief, more);
}

std::string every(int step, int last, const std::function<std::string(int)>& rows) {
  std::string text;
  for (int time = 0; time <= last; time += step) text += rows(time);
  return text;
}

std::string Audited::audit(const std::string& rows, const std::string& header) {
  write("play.csv", header + rows);
  const Playtest playtest = read_playtest("play.csv", options.conventions.space, {});
  Workers workers;
  const PlaytestLevel loaded = load_playtest_level(
      "level", read_level(Field(*parse_yaml(level, "level"))), playtest, workers);
  Acceptance acceptance;
  const Audit audit = audit_playtest(PlaytestScene(playtest, loaded), options, acceptance, workers);
  std::vector<std::string> found;
  found.reserve(audit.findings.size() + audit.gaps.size());
  for (const AuditFinding& one : audit.findings) {
    found.push_back(fmt::format("{} {}-{}{}", word(one.kind), decimal_text(one.from.count, 9),
                                decimal_text(one.to.count, 9),
                                one.subject.empty() ? "" : ' ' + one.subject));
  }
  for (const Gap& gap : audit.gaps) found.push_back('?' + gap.names.front());
  return join_words(found);
}

void Audited::require(const std::string& requirement) {
  write("promises.yaml", "requirements: {promise: {" + requirement + "}}");
  options.requirements = load_requirements("promises.yaml", Space::sightline);
}

}  // namespace sightline
