// Trains the estimate of a birthday list's edge. docs/seasons.md says how to run it.
//
// The estimate learns from the places in matches between equal players, by the same Plackett-Luce
// model as the rating. So it is right when a list moves its holder's rating neither up nor down.
#include <thread>

#include "edge_lists.hpp"

constexpr int THREADS = 3, CLIMBERS = 150, MATCHES_A_TURN = 4096;  // the last two for each thread
constexpr int BATCH = 256, EXAMPLES = 24;
constexpr float CRITICS_RATE = 4e-4, CRITICS_DECAY = 0.1;

struct Stage {
  float rate, late_rate, decay;
  int last_passes;
  float usual_terms;  // the share of matches kept for two or four seats, to 15, by the usual rules
  float weak_lists;   // the share of climbers that keep to weak lists, mostly at two seats
};
// The first stage learns the broad shape. The second has less decay, and so fits unusual lists.
// The third fits weak lists, whose rare wins teach slowly.
constexpr Stage STAGES[] = {{1.5e-3, 4e-4, 0.1, 2, 0, 0},
                            {6e-4, 3e-4, 0.015, 1, 0.6, 0},
                            {5e-4, 2.5e-4, 0.01, 1, 0.5, 0.7}};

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
  Stage stage;
  std::vector<Climber> climbers;

  Climber new_climber() {
    if (stage.weak_lists && chance.happens(stage.weak_lists)) {
      Terms terms{chance.happens(0.8) ? 2 : 3 + int(chance.below(2)), 15};
      Climber climber{chance, terms, chance.between(terms.size == 2 ? -2.7 : -1.8, -0.8)};
      climber.direction = chance.happens(0.6) ? -1 : 1, climber.ambition = chance.between(-0.5, 0);
      return climber;
    }
    Terms usual{chance.happens(0.4) ? 2 : 4, 15};
    return {chance, chance.happens(stage.usual_terms) ? usual : any_terms(chance, 0.2), -1.8};
  }

  void play(const Networks& networks, Finish& finish) {
    while (climbers.size() < CLIMBERS) climbers.push_back(new_climber());
    Climber& climber = climbers[chance.below(CLIMBERS)];
    finish.terms = climber.terms;
    bool climbs = chance.happens(stage.weak_lists ? 0.8 : 0.6);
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
  constexpr char USAGE[] = "usage: %s MATCHES WEIGHTS EXAMPLES [2|3 EARLIER_STAGES_WEIGHTS]\n";
  long matches = argc == 4 || argc == 6 ? atol(argv[1]) / TURN * TURN : 0;
  int number = argc == 6 ? atoi(argv[4]) : 1;
  if (matches <= 0 || number < 1 || number > std::ssize(STAGES))
    return fprintf(stderr, USAGE, *argv), 2;
  static Networks networks, before_the_turn;
  const Stage& stage = STAGES[number - 1];
  if (argc == 6) {
    FILE* file = fopen(argv[5], "r");
    if (!file) return perror(argv[5]), 1;
    networks.estimate.read(file), fclose(file);
  }
  static const Network earlier = networks.estimate;
  if (stage.weak_lists) networks.for_strong_lists = &earlier;
  Chance chance{uint64_t(3 + number)};
  Source sources[THREADS];
  for (Source& source : sources) source = {{uint64_t(chance.next()) << 32}, stage};
  std::vector<Finish> finishes(matches);

  // The threads play a turn's matches while the networks learn from those of the turn before.
  for (long played = 0, learnt = 0; learnt < matches; played += TURN) {
    before_the_turn = networks;
    std::vector<std::jthread> threads;
    for (int thread = 0; thread < THREADS && played < matches; thread++)
      threads.emplace_back([&, thread] {
        for (int i = thread; i < TURN; i += THREADS)
          sources[thread].play(before_the_turn, finishes[played + i]);
      });
    while (learnt < played) {
      networks.teach_critic(finishes[learnt]), networks.teach_estimate(finishes[learnt]);
      networks.teach_estimate(finishes[chance.below(++learnt)]);
      if (learnt % (BATCH / 2)) continue;
      float rate = std::lerp(stage.rate, stage.late_rate, float(learnt) / matches);
      networks.estimate.step(rate, stage.decay), networks.critic.step(CRITICS_RATE, CRITICS_DECAY);
    }
    printf("\r%3ld%% played", 100 * learnt / matches), fflush(stdout);
  }
  // A place is a noisy lesson, so the last passes over all the matches slow down to average it out.
  for (long lesson = 0, lessons = stage.last_passes * matches; lesson < lessons;) {
    if (lesson % matches == 0) chance.shuffle(finishes.data(), matches);
    networks.teach_estimate(finishes[lesson++ % matches]);
    if (lesson % BATCH == 0)
      networks.estimate.step(stage.late_rate * (1 - float(lesson) / lessons), stage.decay);
  }
  puts("");

  FILE *weights = fopen(argv[2], "w"), *examples = fopen(argv[3], "w");
  if (!weights || !examples) return perror(argv[weights ? 3 : 2]), 1;
  networks.estimate.write(weights, describe({}, {2, 15}).size);
  write_examples(examples, networks, chance);
}
