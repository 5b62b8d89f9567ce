#include <fmt/format.h>

#include <cstdio>
#include <exception>

#include "game.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/outputs.hpp"

int main(int count, char** words) {
  using namespace sightline;
  try {
    const auto& variants = faulty::variants();
    if (count == 1) {
      for (const auto& [name, variant] : variants)
        fmt::print("{}: {}\n", name, variant.description);
      return 0;
    }
    if (count != 4 || !variants.contains(words[1])) {
      std::fputs("usage: faulty_game [VARIANT JOB TRACE]; alone, it lists the variants\n", stderr);
      return 2;
    }
    const std::string job = read_file(path_from_utf8(words[2]), 256 * mebibyte);
    write_file(path_from_utf8(words[3]), variants.at(words[1]).play(faulty::read_job(job)));
    return 0;
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 3;
  }
}
