#include <fmt/format.h>

#include <exception>

#include "game.hpp"
#include "harness/platform/files.hpp"
#include "runtime/core/text.hpp"

int main(int count, char** words) {
  using namespace sightline;
  try {
    const auto fault = count == 4 ? from_word<faulty::Fault>(words[1]) : std::nullopt;
    if (!fault) {
      fmt::print(stderr, "usage: faulty_game FAULT JOB TRACE\nfaults: {}\n",
                 join_words(all_words<faulty::Fault>));
      return 2;
    }
    const faulty::Job job(read_file(path_from_utf8(words[2]), 256 * mebibyte));
    write_file(path_from_utf8(words[3]), faulty::Game(job, *fault).play());
    return 0;
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 3;
  }
}
