// What a command declares. Only command_line.cpp includes the slow-to-compile parser.
#pragma once

#include <cstdint>
#include <exception>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "harness/platform/terminal.hpp"
#include "runtime/core/error.hpp"

namespace sightline::inline cli {

enum class ExitStatus : std::uint8_t { passed = 0, failed = 1, bad_input = 2, broke = 3 };

// For what stopped a command: bad input, or else a fault of our own.
inline ExitStatus status_of(const std::exception& error) {
  const bool is_input = dynamic_cast<const InputError*>(&error) != nullptr ||
                        dynamic_cast<const std::filesystem::filesystem_error*>(&error) != nullptr;
  return is_input ? ExitStatus::bad_input : ExitStatus::broke;
}

struct Option {
  enum class Count : std::uint8_t { optional, required, many };

  std::string name;   // "--fps", "-o,--output", or for a positional argument "FILE".
  std::string value;  // What help calls its value; empty for a switch or a positional argument.
  std::string help;
  Count count = Count::optional;
};

// What the user typed, by each option's name.
class Arguments {
 public:
  Arguments(std::string program, std::map<std::string, std::vector<std::string>> values)
      : program_(std::move(program)), values_(std::move(values)) {}

  const std::string& program() const { return program_; }
  const std::vector<std::string>& all(const std::string& name) const { return values_.at(name); }
  // False for an option that the command lacks.
  bool has(const std::string& name) const { return values_.contains(name) && !all(name).empty(); }
  std::optional<std::string> find(const std::string& name) const {
    return has(name) ? std::optional(all(name).front()) : std::nullopt;
  }
  const std::string& get(const std::string& name) const { return all(name).at(0); }

 private:
  std::string program_;
  std::map<std::string, std::vector<std::string>> values_;
};

struct Command {
  std::string name;
  std::string summary;
  std::string example;
  std::vector<Option> options;
  std::function<ExitStatus(const Arguments&, Terminal&)> run;
};

}  // namespace sightline::inline cli
