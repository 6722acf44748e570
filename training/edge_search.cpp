// Looks for birthday lists that beat the estimate of their edge, and measures what a list does to
// a rating. docs/birthday-lists.md says how to run it.
#include <sstream>

#include "edge_lists.hpp"

constexpr int SEASON = 50, BATCH = 128, CLIMBERS = 160;
constexpr float CRITICS_RATE = 5e-4;

Learner learner({});
Networks networks;
Chance& chance = learner.chance;

// As in bot/league/ratings.py. benchmarks/lists.py measures with that module itself.
struct Skill {
  float mu = 25, sigma = 25 / 3.f;
  float rating() const { return 1000 + 20 * (mu - 3 * sigma); }
};

void rate(Skill* skills, const float* edges, const char* order, int size) {
  constexpr float BETA = 25 / 6.f, TAU = 25 / 300.f;
  float variances[MOST_SEATS], spread = 0, level[MOST_SEATS], lifted[MOST_SEATS];
  for (int i = 0; i < size; i++) {
    variances[i] = skills[i].sigma * skills[i].sigma + TAU * TAU;
    spread += variances[i] + BETA * BETA;
  }
  spread = std::sqrt(spread);
  char turns[MOST_SEATS];
  for (int i = 0; i < size; i++)
    level[i] = skills[i].mu / spread, lifted[i] = level[i] + edges[i], turns[i] = i;
  std::sort(turns, turns + size, [&](int a, int b) { return level[a] < level[b]; });
  float sigmas[MOST_SEATS] = {};
  for (int first = 0; first < size; first++, std::rotate(turns, turns + 1, turns + size)) {
    Surprise plain(level, turns, size);
    for (int i = 0; i < size; i++) {
      float learnt = std::pow(std::sqrt(variances[i]) / spread, 3.f) * plain.information[i];
      sigmas[i] += std::sqrt(variances[i] * (1 - learnt)) / size;
    }
  }
  Surprise surprise(lifted, order, size);
  for (int i = 0; i < size; i++) {
    float gain = variances[i] / spread * surprise.gain[i];
    if (i == order[size - 1]) sigmas[i] = std::max(sigmas[i], skills[i].sigma + gain / 3);
    skills[i] = {skills[i].mu + gain, sigmas[i]};
  }
}

// The first seat brings the list, if there is one, and the others bring new ordinary lists.
Finish play(const Terms& terms, const List* list, const Style& style = {}) {
  Finish finish{terms};
  for (int i = 0; i < terms.size; i++) {
    finish.is_ordinary[i] = i || !list;
    finish.lists[i] = finish.is_ordinary[i] ? ordinary_list(chance) : *list;
  }
  finish.play(chance, style, &learner);
  return finish;
}

// A list's rating after seasons of 50 matches at one table of equals, who all start as newcomers.
struct Trial {
  List list;
  double seasons = 0, sum = 0, squares = 0, wins = 0;

  void run(const Terms& terms, int more, const Style& style = {}) {
    for (seasons += more; more--;) {
      Skill skills[MOST_SEATS];
      for (int match = 0; match < SEASON; match++) {
        Finish finish = play(terms, &list, style);
        float edges[MOST_SEATS];
        for (int i = 0; i < terms.size; i++) edges[i] = networks.allowed(finish.lists[i], terms);
        rate(skills, edges, finish.order, terms.size);
        wins += finish.order[0] == 0;
      }
      double rating = skills[0].rating();
      sum += rating, squares += rating * rating;
    }
  }
  double mean() const { return sum / seasons; }
  double margin() const {
    return 1.96 * std::sqrt((squares / seasons - mean() * mean()) / seasons);
  }
};

// With ordinary lists no seat is special, so the mean of them all needs few seasons.
double ordinary_rating(const Terms& terms, const Style& style = {}) {
  constexpr int SEASONS = 30;
  double sum = 0;
  for (int season = 0; season < SEASONS; season++) {
    Skill skills[MOST_SEATS];
    for (int match = 0; match < SEASON; match++) {
      Finish finish = play(terms, nullptr, style);
      float edges[MOST_SEATS];
      for (int i = 0; i < terms.size; i++) edges[i] = networks.allowed(finish.lists[i], terms);
      rate(skills, edges, finish.order, terms.size);
    }
    for (int i = 0; i < terms.size; i++) sum += skills[i].rating();
  }
  return sum / SEASONS / terms.size;
}

// Always on new matches, so that a list gets no credit for the luck that had it chosen.
void report(const char* name, const List& list, const Terms& terms, int seasons, double ordinary,
            const Style& style = {}) {
  Trial trial{list};
  trial.run(terms, seasons, style);
  printf("%-12s edge %+.2f  wins %4.1f%%  rating %+4.0f ±%.0f  %s\n", name,
         networks.allowed(list, terms), 100 * trial.wins / seasons / SEASON,
         trial.mean() - ordinary, trial.margin(), written(list).c_str());
  fflush(stdout);
}

// Gives the better third three times as many seasons, until one list is left.
List best_of(std::vector<Trial> trials, const Terms& terms, float direction) {
  for (int seasons = 6; trials.size() > 1; seasons *= 3) {
    for (Trial& trial : trials) trial.run(terms, seasons);
    std::ranges::sort(trials, {}, [&](const Trial& trial) { return -direction * trial.mean(); });
    trials.resize((trials.size() + 2) / 3);
  }
  return trials[0].list;
}

// A new critic learns the estimate's errors from the lists that climb towards them. Those lists
// then play off by their ratings.
void search(const Terms& terms, long matches) {
  constexpr int SEASONS = 400;
  std::vector<Climber> climbers;
  while (climbers.size() < CLIMBERS) climbers.emplace_back(chance, terms, WEAKEST);
  for (long match = 1; match <= matches; match++) {
    Climber& climber = climbers[chance.below(CLIMBERS)];
    if (match < 0.8 * matches && chance.happens(0.01)) climber = {chance, terms, WEAKEST};
    climber.climb(networks, chance, 4);
    networks.teach_critic(play(terms, &climber.list));
    if (match % BATCH == 0) networks.critic.step(CRITICS_RATE * (1 - float(match) / matches));
  }
  double ordinary = ordinary_rating(terms);
  for (float direction : {1, -1}) {
    std::vector<Trial> trials;
    for (const Climber& climber : climbers)
      // A list below the floor is meant to lose rating, so it would hide the estimate's errors.
      if (climber.direction == direction &&
          (direction > 0 || networks.edge(climber.list, terms) >= WEAKEST))
        trials.push_back({climber.list});
    report(direction > 0 ? "gains most" : "loses most", best_of(trials, terms, direction), terms,
           SEASONS, ordinary);
  }
  auto edge = [&](const Climber& climber) { return networks.edge(climber.list, terms); };
  Climber strongest = std::ranges::max(climbers, {}, edge);
  strongest.direction = 0, strongest.ambition = 1, strongest.climb(networks, chance, 20'000);
  report("strongest", strongest.list, terms, SEASONS, ordinary);
}

// Counts the random lists that miss the goal. Each plays until it is clear which side it is on.
void survey(const Terms& terms, int lists) {
  constexpr int DRAWS = 100'000, GOAL = 25;
  int too_weak = 0, outside = 0;
  for (int i = 0; i < DRAWS; i++) too_weak += networks.edge(ordinary_list(chance), terms) < WEAKEST;
  double ordinary = ordinary_rating(terms);
  for (int i = 0; i < lists; i++) {
    Trial trial{ordinary_list(chance)};
    auto distance = [&] { return std::abs(trial.mean() - ordinary); };
    do trial.run(terms, 20);
    while (trial.seasons < 400 && std::abs(distance() - GOAL) < trial.margin());
    outside += distance() > GOAL;
  }
  printf("%.2f%% are estimated below the floor; %d of %d miss the goal\n", 100. * too_weak / DRAWS,
         outside, lists);
}

bool read(Terms& terms, const char* text) {
  int rules[5] = {1, 1, 0, 0, 0};
  int found = sscanf(text, "%d,%d,%d,%d,%d,%d,%d,%d", &terms.size, &terms.target, &terms.deal,
                     rules, rules + 1, rules + 2, rules + 3, rules + 4);
  terms.jokers = rules[0], terms.stack_twos = rules[1], terms.play_drawn = rules[2];
  terms.open_all = rules[3], terms.agari_each = rules[4];
  return found >= 2 && 2 <= terms.size && terms.size <= MOST_SEATS;
}

bool read(List& list, const char* text) {
  std::istringstream words(text);
  for (short& place : list) {
    int month = 0, day = 0;
    char slash;
    words >> month >> slash >> day;
    auto is_it = [&](const Date& date) { return date.month == month && date.day == day; };
    if ((place = std::ranges::find_if(CALENDAR, is_it) - CALENDAR.begin()) == DATES) return false;
  }
  return true;
}

bool read(auto& network, const std::string& path) {
  FILE* file = fopen(path.c_str(), "r");
  if (!file) return perror(path.c_str()), false;
  return network.read(file), fclose(file), true;
}

int main(int argc, char** argv) {
  constexpr char USAGE[] =
      "usage: %s WEIGHTS TERMS search MATCHES\n"
      "       %s WEIGHTS TERMS survey LISTS\n"
      "       %s WEIGHTS TERMS normal|greedy|hard SEASONS LIST...\n"
      "TERMS is SEATS,TARGET[,HAND,JOKERS,STACK_TWOS,PLAY_DRAWN,OPEN_ALL,AGARI_EACH].\n"
      "A LIST is 15 dates, such as \"3/4 3/5 ...\". Run it from the project's root.\n";
  auto usage = [&] { return fprintf(stderr, USAGE, *argv, *argv, *argv), 2; };
  Terms terms;
  if (argc < 5 || !read(terms, argv[2]) || atol(argv[4]) < 1) return usage();
  if (!read(networks.estimate, std::string(argv[1]))) return 1;
  // Each command has a seed of its own, and none has the trainer's.
  for (int i = 2; i < argc; i++)
    for (char letter : std::string(argv[i])) chance.state = chance.state * 131 + letter;
  std::string task = argv[3];
  if (task == "search") return search(terms, atol(argv[4])), 0;
  if (task == "survey") return survey(terms, atoi(argv[4])), 0;

  Style style;
  if (task == "greedy") style.declares_at_once = true;
  else if (task == "hard") style.learns = true;
  else if (task != "normal") return usage();
  learner.is_learning = false;
  if (style.learns && !read(learner, std::string("bot/computer/toyon/weights.json"))) return 1;
  double ordinary = ordinary_rating(terms, style);
  for (int i = 5; i < argc; i++) {
    List list;
    if (!read(list, argv[i])) return usage();
    report(argv[3], list, terms, atoi(argv[4]), ordinary, style);
  }
}
