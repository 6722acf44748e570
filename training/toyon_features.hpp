// What the network is told of a move. It mirrors bot/computer/toyon/features.py, in order.
#pragma once

#include <unordered_map>

#include "toyon_rules.hpp"

constexpr int SHAPE = 33;

// How a hand stands to its owner's birthdays, whatever its suits.
struct Shape {
  std::array<float, SHAPE> numbers{};
  bool is_complete = false;
  // Whole ranks: those that it can Direct, and those of which it would gladly play one.
  Cards directs = 0, finishers = 0, useless = 0;

  Shape(Ranks hand, const std::vector<Goal>& goals, Cards unseen) {
    int near[3][4] = {};
    Cards outs[3] = {};  // the missing rank of goals with one missing, by their surplus
    Cards outs_without[RANKS] = {};  // the same for one surplus card, by that card's rank
    int spare[2][2] = {}, nearest = 9;
    float promise = 0, best = 0;
    for (auto [needed, surplus] : goals) {
      Ranks lacking = needed & ~hand, extra = surplus & hand;
      int missing = size_of(lacking), too_many = size_of(extra);
      if (missing > 2 || too_many > 6) continue;
      static constexpr float MISSING[] = {1, .2, .04};
      static constexpr float SURPLUS[] = {1, .4, .16, .064, .0256, .01024, .004096};
      float hope = MISSING[missing] * SURPLUS[too_many];
      promise += hope, nearest = std::min(nearest, 2 * missing + too_many);
      if (too_many < 4) near[missing][too_many]++;
      if (missing == 1 && too_many < 3) outs[too_many] |= whole_ranks(lacking);
      if (missing == 1 && too_many == 1) outs_without[lowest(extra) / 4] |= whole_ranks(lacking);
      if (missing < 2 && too_many < 2) {
        int& most = spare[missing][too_many];
        most = std::max(most, size_of(hand & ~needed & ~surplus));
      }
      if (!missing && too_many == 1) finishers |= whole_ranks(extra);
      if (!missing && !too_many) {
        is_complete = true;
        directs |= whole_ranks(needed), finishers |= whole_ranks(hand & ~needed);
      }
      if (hope > best * 1.001f) best = hope, useless = 0;
      if (hope > best * 0.999f) useless |= whole_ranks(extra);
    }
    directs |= outs[0];
    float* out = numbers.data();
    for (auto& row : near) for (int count : row) *out++ = std::sqrt(float(count));
    for (auto& row : spare) for (int cards : row) *out++ = std::min(cards, 3);
    *out++ = is_complete, *out++ = std::sqrt(promise);
    *out++ = nearest / 4.f;
    *out++ = is_complete ? size_of(directs & unseen) / 6.f : 0;
    *out++ = is_complete ? 0 : size_of(directs & unseen) / 6.f;
    *out++ = size_of(outs[1] & unseen) / 8.f, *out++ = size_of(outs[2] & unseen) / 12.f;
    *out++ = size_of(directs & unseen & (bits_of(SKIP) | bits_of(DRAW_TWO))) / 4.f;
    *out++ = size_of(directs & unseen & (bits_of(WILD) | JOKERS)) / 4.f;
    *out++ = size_of(directs & unseen & bits_of(OPEN)) / 4.f;
    int most_outs = 0;
    for (Cards ranks : outs_without) most_outs = std::max(most_outs, size_of(ranks & unseen));
    *out++ = most_outs / 6.f, *out++ = size_of(outs_without[WILD] & unseen) / 6.f;
    *out++ = size_of(hand) / 4.f, *out++ = size_of(hand) == 1;
    *out++ = size_of(hand & bits_of(JOKER)), *out++ = size_of(hand & bits_of(WILD));
    *out++ = size_of(hand & bits_of(DRAW_TWO));
  }
};

// How many dates a hand is complete for, and for how many it could Direct each rank.
struct Reach {
  short complete = 0, directs[RANKS] = {};
};

inline bool spells(int date, Ranks hand, Ranks with = ~Ranks(0)) {
  return std::ranges::any_of(CALENDAR[date].goals,
                             [&](Goal goal) { return goal.is_met(hand) && goal.needed & with; });
}

inline const Reach& reach(Ranks hand) {
  static const Reach none;
  static std::unordered_map<Ranks, Reach> known;
  if (size_of(hand & CLUBS) > 4) return none;
  auto [found, is_new] = known.try_emplace(hand);
  if (is_new)
    for (int date = 0; date < DATES; date++) {
      found->second.complete += spells(date, hand);
      for (int rank = 0; rank < RANKS; rank++)
        found->second.directs[rank] += spells(date, plus_one(hand, rank), bits_of(rank));
    }
  return found->second;
}

// The chance that an open hand is complete or, given a rank, could Direct it.
inline float open_chance(const Seat& seat, int rank) {
  for (int date : seat.revealed)
    if (rank < 0 ? spells(date, seat.ranks) : spells(date, plus_one(seat.ranks, rank), bits_of(rank)))
      return 1;
  int dates = rank < 0 ? reach(seat.ranks).complete : reach(seat.ranks).directs[rank];
  if (!dates) return 0;
  return 1 - std::pow(1 - float(dates) / DATES, float(BIRTHDAYS - int(seat.revealed.size())));
}

// How many of a closed hand's shown birthdays it might be waiting on this rank for.
inline int shown_waits(const Seat& seat, int rank) {
  int waits = 0;
  for (int date : seat.revealed) {
    Ranks needed = CALENDAR[date].goals[0].needed;
    int more = size_of(seat.hand) - size_of(needed);
    waits += needed & bits_of(rank) && -1 <= more && more <= 0;
  }
  return waits;
}

inline Cards unseen_by(const Table& table, int me) {
  Cards unseen = table.deck() & ~table.in_pile;
  for (int i = 0; i < table.size; i++)
    if (i == me || table.seats[i].is_open) unseen &= ~table.seats[i].hand;
  return unseen;
}

inline int suits_in(Cards cards) {
  int suits = 0;
  for (int suit = 0; suit < 4; suit++) suits += (cards & CLUBS << suit) != 0;
  return cards & (JOKERS | bits_of(WILD)) ? 4 : suits;
}

inline void add_need(Features& features, int need) {
  features.add(need / 8.f, need <= 1, need <= 2, need <= 4, need <= 6);
}

// A draw leaves the mean of the shapes that one more card could make.
inline void add_shape(Features& features, const Shape& shape, const Seat& seat, Cards unseen,
                      bool draws) {
  std::array<float, SHAPE> mean{};
  if (!draws || !unseen) mean = shape.numbers;
  else
    for (int rank = 0; rank < RANKS; rank++)
      if (float share = float(size_of(unseen & bits_of(rank))) / size_of(unseen)) {
        Shape drawn(plus_one(seat.ranks, rank), seat.distinct_goals, unseen & ~bits_of(rank));
        for (int i = 0; i < SHAPE; i++) mean[i] += share * drawn.numbers[i];
      }
  for (float number : mean) features.add(number);
}

inline void describe(Features& features, const Table& table, int me, Move move) {
  const Seat& seat = table.seats[me];
  bool plays = move.kind == Move::PLAY, draws = move.kind == Move::DRAW;
  int rank = plays ? move.card / 4 : -1;
  Cards unseen = unseen_by(table, me), hand = seat.hand ^ Cards(plays) << move.card;
  Turn turn = table.turn_after(move);
  Cards fits = fitting(turn.top, turn.call);
  Shape shape(plays ? less_one(seat.ranks, rank) : seat.ranks, seat.distinct_goals, unseen);

  add_shape(features, shape, seat, unseen, draws);
  features.add(draws, draws && table.turn.penalty, draws ? table.turn.penalty / 4.f : 0);
  features.add(move.kind == Move::AGARI, move.kind == Move::DIRECT, move.kind == Move::PASS);
  features.add(draws && shape.is_complete);
  for (Cards cards : {hand & shape.finishers, hand & shape.useless, hand})
    features.add(suits_in(cards) / 2.f, std::min(size_of(cards & fits), 2),
                 (cards & (JOKERS | bits_of(WILD))) != 0, (cards & bits_of(DRAW_TWO)) != 0);
  features.add(size_of(shape.directs & unseen & fits) / 2.f, size_of(unseen & fits) / 12.f);
  features.one_of(rank, 0, RANKS - 1);
  int age = 0;  // a rank that has just gone by is unlikely to be wanted
  while (age < table.pile_size && table.pile[table.pile_size - 1 - age] / 4 != rank) age++;
  bool has_passed = age < table.pile_size - 1;
  features.add(has_passed && age < 1, has_passed && age < 3, has_passed && age < 6, has_passed);
  features.add(plays ? size_of(unseen & bits_of(rank)) / 3.f : 0);

  // Opponents in the order in which they will move.
  int rivals[MOST_SEATS], count = 0, wait = 0, most_given = 0, short_hands[3] = {}, waits = 0;
  float feeds = 0, feeds_the_match = 0, complete = 0;
  for (int step = 0; step < table.size; step++) {
    int at = table.after(turn.seat, step * turn.direction);
    if (at == me) wait = step;
    else rivals[count++] = at;
  }
  for (int i = 0; i < count; i++) {
    const Seat& rival = table.seats[rivals[i]];
    most_given = std::max(most_given, rival.given);
    if (rival.is_open) {
      float risk = plays ? open_chance(rival, rank) : 0;
      feeds += risk, feeds_the_match += risk * (rival.given + 2 >= table.target);
      complete += open_chance(rival, -1);
    } else {
      if (size_of(rival.hand) <= 3) short_hands[size_of(rival.hand) - 1]++;
      if (plays) waits += shown_waits(rival, rank);
    }
  }
  features.add(2 * feeds, 2 * feeds_the_match, 2 * complete, waits, 2 * feeds * shape.is_complete);
  for (int hands : short_hands) features.add(hands);
  for (int i : {0, std::min(1, count - 1), count - 1}) {
    const Seat& rival = table.seats[rivals[i]];
    int need = table.target - rival.given;
    features.one_of(size_of(rival.hand), 1, 4);
    features.add(size_of(rival.hand) / 4.f, rival.is_open, need <= 1, need <= 2, need <= 4);
    features.add(rival.is_open && !(rival.hand & fits));
    features.add(rival.is_open && rival.hand & bits_of(DRAW_TWO));
  }
  features.one_of(wait, 0, 3);
  features.add(wait / 3.f, turn.penalty / 2.f, size_of(unseen & bits_of(DRAW_TWO)) / 3.f);
  add_need(features, table.target - seat.given);
  add_need(features, table.target - most_given);
  features.add(std::clamp(seat.given - most_given, -8, 8) / 4.f, std::min(table.moves, 30) / 15.f);
  int pairs = 0;
  for (Goal goal : seat.distinct_goals) pairs += size_of(goal.needed) == 2;
  features.add(pairs / 3.f - 2, seat.is_open, table.size == 2, table.size / 2.f - 2);
  features.add(table.agari() / 2.f - 0.5f, !table.stack_twos, table.play_drawn, !table.jokers);
}
