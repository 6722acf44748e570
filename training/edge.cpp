// Trains the estimate of a birthday list's edge. docs/seasons.md says how to run it.
//
// The estimate learns from the places in matches between equal players, by the same Plackett-Luce
// model as the rating. So it is right when a list moves its holder's rating neither up nor down.
#include <thread>

#include "edge_lists.hpp"

constexpr int THREADS = 3, CLIMBERS = 150, MATCHES_A_TURN = 4096;  // the last two for each thread
constexpr int BATCH = 256, REPLAYS = 1, LAST_PASSES = 2, EXAMPLES = 24;
constexpr float RATE = 1.5e-3, LATE_RATE = 4e-4, DECAY = 0.1, CRITICS_RATE = 4e-4;

Terms any_terms(Chance& chance, float house_rules) {
  constexpr int SIZES[] = {2, 2, 2, 2, 3, 3, 4, 4, 4, 4, 4, 4, 4, 5, 6};
  constexpr int TARGETS[] = {5, 5, 10, 15, 15, 15};
  Terms terms{SIZES[chance.below(std::size(SIZES))], TARGETS[chance.below(std::size(TARGETS))]};
  if (!chance.happens(house_rules)) return terms;
  if (chance.happens(0.5)) terms.deal = 4 + chance.below(4);
  for (bool* rule :
       {&terms.jokers, &terms.stack_twos, &terms.play_drawn, &terms.open_all, &terms.agari_each})
    *rule ^= chance.happens(0.25);
  return terms;
}

void write_examples(FILE* file, const Networks& networks, Chance& chance) {
  for (int i = 0; i < EXAMPLES; i++) {
    Terms terms = any_terms(chance, 0.6);
    List list = i % 3 ? slanted_list(chance) : ordinary_list(chance);
    fprintf(file,
            R"({"edge":%.4f,"dates":"%s","seats":%d,"options":{"target":%d,"hand":%d,"jokers":%d,)"
            R"("stack_twos":%d,"play_drawn":%d,"open_all":%d,"agari_each":%d}})" "\n",
            networks.edge(list, terms), written(list).c_str(), terms.size, terms.target, terms.deal,
            2 * terms.jokers, terms.stack_twos, terms.play_drawn, terms.open_all, terms.agari_each);
  }
}

// One thread's share of the matches. It has its own luck, so the threads' timing changes nothing.
struct Source {
  Chance chance;
  std::vector<Climber> climbers;

  Climber new_climber() { return {chance, any_terms(chance, 0.2), WEAKEST - 0.3f}; }

  void play(const Networks& networks, Finish& finish) {
    while (climbers.size() < CLIMBERS) climbers.push_back(new_climber());
    Climber& climber = climbers[chance.below(CLIMBERS)];
    finish.terms = climber.terms;
    bool climbs = chance.happens(0.6);
    if (climbs) climber.climb(networks, chance, 4);
    for (int i = 0; i < finish.terms.size; i++) {
      finish.is_ordinary[i] = i && chance.happens(0.75);
      finish.lists[i] = finish.is_ordinary[i] ? ordinary_list(chance)
                        : climbs && !i        ? climber.list
                                              : slanted_list(chance);
    }
    if (chance.happens(0.005)) climber = new_climber();
    finish.play(chance);
  }
};

int main(int argc, char** argv) {
  constexpr int TURN = THREADS * MATCHES_A_TURN;
  long matches = argc == 4 ? atol(argv[1]) / TURN * TURN : 0;
  if (matches <= 0) return fprintf(stderr, "usage: %s MATCHES WEIGHTS EXAMPLES\n", *argv), 2;
  static Networks networks;
  Chance chance{1};
  Source sources[THREADS];
  for (Source& source : sources) source.chance = {uint64_t(chance.next()) << 32};
  std::vector<Finish> finishes(matches);

  for (long played = 0; played < matches;) {
    std::vector<std::jthread> threads;
    for (int thread = 0; thread < THREADS; thread++)
      threads.emplace_back([&, thread] {
        for (int i = thread; i < TURN; i += THREADS)
          sources[thread].play(networks, finishes[played + i]);
      });
    threads.clear();
    for (long end = played + TURN; played < end;) {
      networks.teach_critic(finishes[played]), networks.teach_estimate(finishes[played++]);
      for (int i = 0; i < REPLAYS; i++) networks.teach_estimate(finishes[chance.below(played)]);
      if (played % (BATCH / 2)) continue;
      networks.estimate.step(std::lerp(RATE, LATE_RATE, float(played) / matches), DECAY);
      networks.critic.step(CRITICS_RATE, DECAY);
    }
    printf("\r%3ld%% played", 100 * played / matches), fflush(stdout);
  }
  // A place is a noisy lesson, so the last passes over all the matches slow down to average it out.
  for (long lesson = 0, lessons = LAST_PASSES * matches; lesson < lessons;) {
    if (lesson % matches == 0) chance.shuffle(finishes.data(), matches);
    networks.teach_estimate(finishes[lesson++ % matches]);
    if (lesson % BATCH == 0)
      networks.estimate.step(LATE_RATE * (1 - float(lesson) / lessons), DECAY);
  }
  puts("");

  FILE *weights = fopen(argv[2], "w"), *examples = fopen(argv[3], "w");
  if (!weights || !examples) return perror(argv[weights ? 3 : 2]), 1;
  networks.estimate.write(weights, describe({}, {2, 15}).size);
  write_examples(examples, networks, chance);
}
