#include "harness/commands/mutate/scoring.hpp"

#include <algorithm>
#include <atomic>
#include <deque>
#include <map>
#include <mutex>

#include "harness/commands/certify/scenes/certification.hpp"
#include "harness/commands/mutate/advice.hpp"
#include "harness/level/level_reader.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/yaml_file.hpp"
#include "harness/suite/golden.hpp"
#include "harness/suite/rate_check.hpp"
#include "harness/suite/route_check.hpp"
#include "loader/policy/policy_reader.hpp"

namespace sightline::inline cmd_mutate {
namespace {

namespace fs = std::filesystem;

struct Check {
  SuiteRun run;
  std::set<std::string> archetypes;
  std::int64_t cost = 0;
};

// A policy file, or what one case makes of a policy inside a scenario; and the runs that use it.
struct Subject {
  std::shared_ptr<const YamlTree> file;
  std::optional<Field> field;
  Policy policy;
  std::vector<Check> checks;

  std::once_flag certifying;
  std::vector<Check> certification;
};

// One change to one place in a file. Several cases may share it.
struct Mutant {
  Mutation mutation;
  std::vector<Subject*> subjects;
};

Check check_of(const SuiteRun& run, LevelCache& levels) {
  Workers alone;
  const Scenario scenario = run.source->read(run.case_index, levels, alone);
  Check check{run, {}, (scenario.last_tick().count + 1) * std::ssize(scenario.actors)};
  for (const Actor& actor : scenario.actors) {
    if (!actor.spec.archetype) continue;
    check.archetypes.insert(scenario.policy->archetypes[*actor.spec.archetype].name);
  }
  return check;
}

// Whether `sightline test` would no longer pass the run.
bool notices(const SuiteRun& run, const std::shared_ptr<const Policy>& mutant, LevelCache& levels) {
  try {
    Workers alone;
    const Scenario scenario = run.source->read(run.case_index, levels, alone, mutant);
    // With poses by tick, every rate gives the reference's trace.
    const bool rates_matter = scenario.loop.poses == PoseMode::frame;
    const RateCheck check = check_rates(
        scenario, {.rates = rates_matter ? scenario.loop.rates : std::vector<FrameRate>{}});
    return !check.failures.empty() ||
           (run.golden && check_golden(*run.golden, check.golden_text)) ||
           !check_routes(scenario).empty();
  } catch (const InputError&) {
    return true;
  }
}

// Files that are named after the key are tried first, and then the shortest.
const Check* first_to_notice(const std::vector<Check>& checks, const Mutation& mutation,
                             const std::shared_ptr<const Policy>& mutant, LevelCache& levels) {
  std::vector<std::tuple<std::ptrdiff_t, std::int64_t, const Check*>> order;
  for (const Check& check : checks) {
    if (!mutation.archetype.empty() && !check.archetypes.contains(mutation.archetype)) continue;
    const auto is_named = [&](const std::string& name) {
      return check.run.file.find(name) != std::string::npos;
    };
    order.emplace_back(-std::count_if(mutation.key.begin(), mutation.key.end(), is_named),
                       check.cost, &check);
  }
  std::sort(order.begin(), order.end());
  for (const auto& [named, cost, check] : order) {
    if (notices(check->run, mutant, levels)) return check;
  }
  return nullptr;
}

const std::vector<Check>& certification_of(Subject& subject, LevelCache& levels) {
  std::call_once(subject.certifying, [&] {
    Workers alone;
    const Destination beside = Destination::beside(path_from_utf8(subject.file->file()));
    // A build that cannot bake cannot play all of them, and the advice in words still stands.
    try {
      const Certification plan = plan_certification(subject.policy, beside.policy_path, alone);
      for (const SuiteRun& run : suite_of(plan.files, beside.folder, alone).runs) {
        subject.certification.push_back(check_of(run, levels));
      }
    } catch (const InputError&) {
      subject.certification.clear();
    }
  });
  return subject.certification;
}

MutantResult test_mutant(const Mutant& mutant, LevelCache& levels) {
  const Mutation& mutation = mutant.mutation;
  MutantResult result{mutation, Fate::left_out};
  std::shared_ptr<const Policy> policy;
  for (const Subject* subject : mutant.subjects) {
    try {
      policy = std::make_shared<Policy>(mutated(*subject->field, mutation));
    } catch (const InputError& refusal) {
      return {mutation, Fate::left_out, "the policy would be refused: " + refusal.cause()};
    }
    if (first_to_notice(subject->checks, mutation, policy, levels) != nullptr) return {mutation};
    const std::optional<std::string> reason = why_equivalent(subject->policy, *policy, mutation);
    if (!reason) result.fate = Fate::survived;
    result.note = reason.value_or("");
  }
  if (result.fate == Fate::left_out) return result;
  result.note = scenario_to_add(mutation);
  if (Subject& subject = *mutant.subjects.back(); subject.file) {
    const Check* check =
        first_to_notice(certification_of(subject, levels), mutation, policy, levels);
    if (check != nullptr)
      result.certified_by = path_text(path_from_utf8(check->run.file).filename());
  }
  return result;
}

std::deque<Subject> find_subjects(const Suite& suite, LevelCache& levels, Workers& jobs) {
  std::vector<Check> checks(suite.runs.size());
  jobs.run(checks.size(),
           [&](std::size_t index) { checks[index] = check_of(suite.runs[index], levels); });
  std::deque<Subject> subjects;
  std::map<fs::path, Subject*> by_file;
  for (Check& check : checks) {
    const Field field = check.run.source->policy_field(check.run.case_index);
    Subject* inside = nullptr;
    Subject*& subject = field.is_scalar() ? by_file[fs::canonical(read_path(field))] : inside;
    if (subject == nullptr) {
      subject = &subjects.emplace_back();
      subject->file = check.run.source->edited_policy(check.run.case_index);
      if (field.is_scalar() && !subject->file) {
        // The short way to the file, unless a link makes that another file.
        const fs::path path = read_path(field);
        std::error_code absent;
        const bool is_same = fs::equivalent(path, path.lexically_normal(), absent);
        subject->file = load_yaml(is_same ? path.lexically_normal() : path);
      }
      subject->field = subject->file ? Field(*subject->file) : field;
      subject->policy = read_policy(*subject->field);
    }
    subject->checks.push_back(std::move(check));
  }
  return subjects;
}

}  // namespace

std::vector<MutantResult> test_mutants(
    const Suite& suite, LevelCache& levels, Workers& jobs,
    const std::function<void(std::size_t done, std::size_t all)>& on_progress) {
  std::deque<Subject> subjects = find_subjects(suite, levels, jobs);
  std::vector<Mutant> mutants;
  std::map<std::string, std::size_t> known;
  for (Subject& subject : subjects) {
    for (const Mutation& mutation : mutations_of(*subject.field, subject.policy)) {
      const auto [entry, is_new] =
          known.emplace(to_string(mutation.place) + ' ' + mutation.text(), mutants.size());
      if (is_new) mutants.push_back({mutation});
      mutants[entry->second].subjects.push_back(&subject);
    }
  }
  std::vector<MutantResult> results(mutants.size());
  std::atomic<std::size_t> done = 0;
  jobs.run(mutants.size(), [&](std::size_t index) {
    results[index] = test_mutant(mutants[index], levels);
    on_progress(++done, mutants.size());
  });
  std::set<std::string> noted;
  for (const Subject& subject : subjects) {
    const auto acts = [](const Archetype& archetype) { return archetype.behavior != nullptr; };
    const Place place = subject.field->place();
    if (std::ranges::any_of(subject.policy.archetypes, acts) &&
        noted.insert(to_string(place)).second) {
      results.push_back({{place}, Fate::not_varied});
    }
  }
  return results;
}

Score score_of(const std::vector<MutantResult>& results) {
  Score score;
  for (const MutantResult& result : results) {
    if (result.fate == Fate::noticed) ++score.noticed;
    if (result.fate == Fate::survived) ++score.survived;
  }
  return score;
}

}  // namespace sightline::inline cmd_mutate
