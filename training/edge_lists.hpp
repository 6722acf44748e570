// Birthday lists to learn from and to search among, and matches between them.
#pragma once

#include "edge_features.hpp"
#include "toyon_match.hpp"

// As in bot/computer/toyon/edge.py.
constexpr float WEAKEST = -1.5, EDGE_STEP = 0.05;

inline List ordinary_list(Chance& chance) {
  List list;
  for (auto date = list.begin(); date != list.end(); date++)
    do *date = chance.below(DATES);
    while (std::find(list.begin(), date, *date) != date);
  return list;
}

// A list with a random liking for some ranks, some sizes of hand and for hands that repeat a rank.
// It may repeat its dates.
inline List slanted_list(Chance& chance) {
  float by_rank[RANKS], by_size[5], spread = chance.between(0, 3), sums[DATES], sum = 0;
  for (float& liking : by_rank) liking = std::exp(chance.between(-spread, spread));
  if (chance.happens(0.3))
    for (float& liking : by_rank) liking = liking > 1 ? 1 : 0.01;
  for (float& liking : by_size) liking = std::exp(chance.between(-2, 2));
  by_size[2] *= std::exp(chance.between(0, 3));
  float for_repeats = chance.happens(0.3) ? std::exp(chance.between(-2, 5)) : 1;
  for (int date = 0; date < DATES; date++) {
    Ranks hand = CALENDAR[date].goals[0].needed;
    float liking = by_size[size_of(hand)] * (hand & CLUBS << 1 ? for_repeats : 1);
    for (; hand; hand &= hand - 1) liking *= by_rank[lowest(hand) / 4];
    sums[date] = sum += liking;
  }
  List list;
  int tries = chance.happens(0.2) ? 1 : 30;
  for (auto date = list.begin(); date != list.end(); date++)
    for (int left = tries; left--;) {
      *date = std::lower_bound(sums, sums + DATES - 1, chance.between(0, sum)) - sums;
      if (std::find(list.begin(), date, *date) == date) break;
    }
  return list;
}

inline std::string written(List list) {
  std::string text;
  std::ranges::sort(list);
  for (int date : list)
    text += " " + std::to_string(CALENDAR[date].month) + "/" + std::to_string(CALENDAR[date].day);
  return text.substr(1);
}

// A match: who brought what, and the seats from first to last.
struct Finish {
  Terms terms;
  List lists[MOST_SEATS];
  char order[MOST_SEATS];
  bool is_ordinary[MOST_SEATS];

  // Every seat plays in the one style. Ties are broken at random, which on average is how the bot
  // rates them.
  void play(Chance& chance, const Style& style = {}, Learner* learner = nullptr) {
    Match match{chance,
                learner,
                {terms.size, terms.target, terms.deal, terms.jokers, terms.stack_twos,
                 terms.play_drawn, terms.open_all, terms.agari_each}};
    Table& table = match.table;
    for (int i = 0; i < table.size; i++) {
      Seat& seat = table.seats[i];
      std::ranges::copy(lists[i], seat.dates);
      seat.find_goals(terms.jokers);
      // Normal counts a hand once for each date that it spells. If it did so here, repeating a bad
      // date would earn an allowance for a mistake that a person need not make.
      seat.goals = seat.distinct_goals;
      match.styles[i] = style, order[i] = i;
    }
    for (int first = chance.below(table.size); !table.is_over(); first = table.after(first, 1))
      table.start_round(chance, first), match.play_round();
    chance.shuffle(order, table.size);
    std::stable_sort(order, order + table.size,
                     [&](int a, int b) { return table.seats[a].given > table.seats[b].given; });
  }
};

// Plackett-Luce: how much better each seat did than strengths in log-odds foretold, and how much
// its place tells of its strength.
struct Surprise {
  float gain[MOST_SEATS] = {}, information[MOST_SEATS] = {};

  Surprise(const float* strengths, const char* order, int size) {
    float odds[MOST_SEATS], left = 0;
    for (int place = size - 1; place >= 0; place--) {
      left += odds[place] = std::exp(strengths[order[place]]);
      gain[order[place]] += 1;
      for (int below = place; below < size; below++) {
        float share = odds[below] / left;
        gain[order[below]] -= share, information[order[below]] += share * (1 - share);
      }
    }
  }
};

// The estimate, and a critic that learns where the estimate is wrong.
struct Networks {
  Network estimate{1}, critic{2};
  // An earlier estimate to stay near for lists above average, while lessons are mostly of others.
  const Network* for_strong_lists = nullptr;

  float edge(const List& list, const Terms& terms) const {
    Activations kept;
    return estimate.rate(describe(list, terms), kept) * scale_of(terms);
  }

  float allowed(const List& list, const Terms& terms) const {
    return std::round(std::max(edge(list, terms), WEAKEST) / EDGE_STEP) * EDGE_STEP;
  }

  void teach_estimate(const Finish& finish) { teach(estimate, finish, false); }
  void teach_critic(const Finish& finish) { teach(critic, finish, true); }

 private:
  void teach(Network& pupil, const Finish& finish, bool adds_to_estimate) {
    // Places tell only the differences between edges. This pull puts ordinary lists around 0.
    constexpr float ANCHOR = 0.01, TO_EARLIER = 0.3;
    int size = finish.terms.size, ordinary = 0;
    Features features[MOST_SEATS];
    Activations kept[MOST_SEATS], unused;
    float strengths[MOST_SEATS], scale = scale_of(finish.terms), offset = 0;
    for (int i = 0; i < size; i++) {
      features[i] = describe(finish.lists[i], finish.terms);
      strengths[i] = pupil.rate(features[i], kept[i]) * scale;
      if (finish.is_ordinary[i]) offset += strengths[i], ordinary++;
      if (adds_to_estimate) strengths[i] += estimate.rate(features[i], unused) * scale;
    }
    Surprise surprise(strengths, finish.order, size);
    float pull = ANCHOR * offset / std::max(ordinary, 1);
    for (int i = 0; i < size; i++) {
      float push = surprise.gain[i] - pull;
      if (for_strong_lists && !adds_to_estimate)
        if (float earlier = for_strong_lists->rate(features[i], unused) * scale; earlier > 0)
          push += TO_EARLIER * (earlier - strengths[i]);
      pupil.nudge(features[i], kept[i], push * scale);
    }
  }
};

// A list that changes a date at a time, towards where the critic expects the estimate to be wrong.
struct Climber {
  Terms terms;
  List list;
  float direction;  // 1 seeks lists that are better than estimated, and −1 worse
  float ambition;   // how much it also seeks a high edge
  float lowest_edge;

  Climber(Chance& chance, Terms terms, float lowest_edge)
      : terms(terms),
        list(slanted_list(chance)),
        direction(chance.happens(0.5) ? 1 : -1),
        ambition(chance.happens(0.5) ? 0 : chance.between(-0.1, 0.6)),
        lowest_edge(lowest_edge) {}

  float worth(const Networks& networks, const List& tried) const {
    Activations kept;
    Features features = describe(tried, terms);
    float edge = networks.estimate.rate(features, kept) * scale_of(terms);
    return direction * networks.critic.rate(features, kept) + ambition * edge +
           std::min(edge - lowest_edge, 0.f);
  }

  void climb(const Networks& networks, Chance& chance, int steps) {
    for (float best = worth(networks, list); steps--;) {
      List tried = list;
      int date = chance.below(DATES);
      // Two-card dates are a small part of the calendar, and the part that matters most.
      if (chance.happens(0.4))
        while (CALENDAR[date].day > 13) date = chance.below(DATES);
      tried[chance.below(BIRTHDAYS)] = date;
      if (float found = worth(networks, tried); found >= best) best = found, list = tried;
    }
  }
};
