// Learning to rate moves by temporal differences, whatever the game.
//
// One network rates each move from what its seat can see, and is all that the bot gets. Another
// knows what the totals between rounds are worth, so that later rounds' luck teaches nothing.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <string>
#include <utility>

#include "network.hpp"

constexpr int MOST_SEATS = 6;

// SplitMix64.
struct Chance {
  uint64_t state;

  uint32_t next() {
    uint64_t bits = state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    return (bits ^ bits >> 27) * 0x94d049bb133111eb >> 32;
  }
  int below(int limit) { return uint64_t(next()) * limit >> 32; }
  float between(float low, float high) { return low + (high - low) * (next() >> 8) / (1 << 24); }
  bool happens(float share) { return between(0, 1) < share; }
  template <class Item>
  void shuffle(Item* items, int size) {
    for (int i = size - 1; i > 0; i--) std::swap(items[i], items[below(i + 1)]);
  }
};

struct Settings {
  float rate;         // Adam's, at the start
  float temperature;  // a move that rates this much lower is tried e times less often
  float lambda;       // how far a move is judged by what followed, rather than by the next rating
  int replays;        // how often, on average, a move is learnt from
};

class Learner {
 public:
  Chance chance{1};
  bool is_learning = true;
  float progress = 0;
  // The best rating of the latest decision.
  float best_rating = 0;

  explicit Learner(Settings settings) : settings(settings), memory(MEMORY) {}

  // The inputs to fill in for one more move of the coming decision.
  Features& offer() { return offers.emplace_back(); }

  // Picks among the moves offered: the best, or while learning any, the better the likelier.
  int choose(int seat) {
    Activations kept;
    ratings.clear();
    for (const Features& move : offers) ratings.push_back(judge.rate(move, kept));
    int chosen = std::ranges::max_element(ratings) - ratings.begin();
    best_rating = ratings[chosen], inputs = offers[0].size;
    if (is_learning) {
      chosen = explore();
      decisions[seat].push_back({offers[chosen], ratings[chosen], best_rating});
    }
    offers.clear();
    return chosen;
  }

  // What a seat's standing between two rounds is worth. `end_match` says what came of it.
  float worth_of(int seat, const Features& standing) {
    Activations kept;
    if (is_learning) standings[seat].push_back(standing);
    return between_rounds.rate(standing, kept);
  }

  // Each move is judged as though the best moves had followed it, and not the ones explored.
  void end_round(int seat, float worth) {
    float next_best = worth, surprise = 0;
    for (auto at = decisions[seat].rbegin(); at != decisions[seat].rend(); ++at) {
      surprise = next_best - at->rating + settings.lambda * surprise;
      next_best = at->best_rating;
      memory[remembered++ % MEMORY] = {at->inputs, at->rating + surprise};
      if (remembered % (BATCH / settings.replays) == 0) study();
    }
    decisions[seat].clear();
  }

  void end_match(int seat, float worth) {
    Activations kept;
    for (const Features& standing : standings[seat]) {
      between_rounds.nudge(standing, kept, worth - between_rounds.rate(standing, kept));
      if (++standings_seen % BATCH == 0) between_rounds.step(rate());
    }
    standings[seat].clear();
  }

  void write(FILE* file) const { judge.write(file, inputs); }
  void read(FILE* file) { judge.read(file); }

 private:
  static constexpr long MEMORY = 200'000, BATCH = 256;

  struct Decision {
    Features inputs;
    float rating, best_rating;
  };
  struct Lesson {
    Features inputs;
    float worth;
  };

  float rate() const { return settings.rate * (1.005f - progress); }

  int explore() {
    auto weight = [&](float rating) {
      return std::exp((rating - best_rating) / settings.temperature);
    };
    float sum = 0;
    for (float rating : ratings) sum += weight(rating);
    size_t chosen = 0;
    for (float left = chance.between(0, sum); chosen < ratings.size() - 1; chosen++)
      if ((left -= weight(ratings[chosen])) < 0) break;
    return chosen;
  }

  void study() {
    Activations kept;
    auto any = [&] { return &memory[chance.below(std::min(remembered, MEMORY))]; };
    const Lesson* next = any();
    for (int i = 0; i < BATCH; i++) {
      const Lesson* lesson = std::exchange(next, any());
      for (int line = 0; line < 10; line++) __builtin_prefetch((const char*)next + 64 * line);
      __builtin_prefetch(&next->worth);
      judge.nudge(lesson->inputs, kept, lesson->worth - judge.rate(lesson->inputs, kept));
    }
    judge.step(rate());
  }

  Settings settings;
  Network judge{1}, between_rounds{2};
  std::vector<Features> offers, standings[MOST_SEATS];
  std::vector<float> ratings;
  std::vector<Decision> decisions[MOST_SEATS];
  std::vector<Lesson> memory;
  long remembered = 0, standings_seen = 0;
  int inputs = 0;
};

// Whom the learner meets in a match. ERRATIC is for recordings: the learner does not play, house
// rules are common, and the players make the odd moves that lead to the rarer rules.
enum class Company { ANYONE, NORMALS, ERRATIC };

// Where a game writes a few positions with their best ratings, for the bot's tests to compare.
inline FILE* examples = nullptr;

// `play` plays one match, and returns the first seat's share of the win.
inline int train(int argc, char** argv, Settings settings, float play(Learner&, Company)) {
  constexpr int REPORTS = 5, TRIALS = 5000, EXAMPLE_MATCHES = 40;
  long matches = argc == 4 ? atol(argv[1]) : 0;
  constexpr char USAGE[] = "usage: %s MATCHES WEIGHTS EXAMPLES\n       %s record SEED MATCHES\n";
  if (matches < REPORTS) return fprintf(stderr, USAGE, *argv, *argv), 2;
  static Learner learner(settings);
  for (int report = 1; report <= REPORTS; report++) {
    learner.is_learning = true;
    for (long match = matches * (report - 1) / REPORTS; match < matches * report / REPORTS; match++)
      learner.progress = float(match) / matches, play(learner, Company::ANYONE);
    learner.is_learning = false;
    float wins = 0;
    for (int trial = 0; trial < TRIALS; trial++) wins += play(learner, Company::NORMALS);
    printf("%3d%% done, wins %.1f%% against normal\n", 100 * report / REPORTS, 100 * wins / TRIALS);
    fflush(stdout);

    FILE* weights = fopen(argv[2], "w");
    if (!weights) return perror(argv[2]), 1;
    learner.write(weights);
    fclose(weights);
    if (!(examples = fopen(argv[3], "w"))) return perror(argv[3]), 1;
    for (int match = 0; match < EXAMPLE_MATCHES; match++) play(learner, Company::ANYONE);
    fclose(examples);
    examples = nullptr;
  }
  return 0;
}

// A JSON list of `size` numbers.
template <class Numbers>
std::string listed(const Numbers& numbers, int size) {
  std::string text = "[";
  for (int i = 0; i < size; i++) text += (i ? "," : "") + std::to_string(int(numbers[i]));
  return text + "]";
}
