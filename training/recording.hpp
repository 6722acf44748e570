// Writing out whole matches, one JSON object a line, for tests/training to replay through the
// bot's rules. They are played by the same function that plays the matches of training.
#pragma once

#include <string_view>

#include "learner.hpp"

// Where the matches go. It is null during training.
inline FILE* recording = nullptr;

// A JSON list of what `of` gives for each seat, which is either a number or JSON text.
template <class Of>
std::string by_seat(int seats, Of of) {
  std::string text = "[";
  for (int seat = 0; seat < seats; seat++) {
    if (seat) text += ",";
    if constexpr (std::is_arithmetic_v<decltype(of(seat))>) text += std::to_string(of(seat));
    else text += of(seat);
  }
  return text + "]";
}

inline std::string listed(const std::vector<int>& numbers) {
  return listed(numbers, numbers.size());
}

// Records matches if the command line asks for that, and otherwise trains.
inline int run(int argc, char** argv, Settings settings, float play(Learner&, Company)) {
  if (argc != 4 || argv[1] != std::string_view("record")) return train(argc, argv, settings, play);
  static Learner learner(settings);
  learner.chance = {strtoull(argv[2], nullptr, 10)};
  recording = stdout;
  for (long left = atol(argv[3]); left > 0; left--) play(learner, Company::ERRATIC);
  return fflush(recording) || ferror(recording);
}
