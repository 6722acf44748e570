// What the network is told of a move. It mirrors features.py, shape.py and threats.py in
// bot/computer/toyon, in the same order.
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
    // By how many cards a spelling lacks, and how many are surplus. The last of each is "too far".
    Ranks lacked[4][8] = {}, extras[4][8] = {}, lacked_without[RANKS + 1] = {};
    int near[4][8] = {}, spare[4][8] = {};
    for (auto [needed, surplus] : goals) {
      Ranks lacking = needed & ~hand, extra = surplus & hand;
      int missing = std::min(size_of(lacking), 3), too_many = std::min(size_of(extra), 7);
      near[missing][too_many]++;
      lacked[missing][too_many] |= lacking ? lacking : needed, extras[missing][too_many] |= extra;
      Ranks spares = hand & ~needed & ~surplus;
      spare[missing][too_many] = std::max(spare[missing][too_many], size_of(spares));
      lacked_without[(missing == 1) & (too_many == 1) ? lowest(extra) / 4 : RANKS] |= lacking;
      finishers |= spares * !(lacking | extra);
    }
    static constexpr float MISSING[] = {1, .2, .04};
    static constexpr float SURPLUS[] = {1, .4, .16, .064, .0256, .01024, .004096};
    int nearest = 9;
    float promise = 0, best = 0;
    for (int missing = 0; missing < 3; missing++)
      for (int too_many = 0; too_many < 7; too_many++) {
        int count = near[missing][too_many];
        float hope = MISSING[missing] * SURPLUS[too_many] * (count > 0);
        promise += count * hope, nearest = std::min(nearest, count ? 2 * missing + too_many : 9);
        useless = hope > best ? extras[missing][too_many] : useless, best = std::max(best, hope);
      }
    is_complete = near[0][0], useless = whole_ranks(useless);
    directs = whole_ranks(lacked[0][0] | lacked[1][0]);
    finishers = whole_ranks(finishers | extras[0][1]);
    auto live = [&](Ranks ranks) { return size_of(whole_ranks(ranks) & unseen); };

    float* out = numbers.data();
    for (int missing = 0; missing < 3; missing++)
      for (int too_many = 0; too_many < 4; too_many++)
        *out++ = std::sqrt(float(near[missing][too_many]));
    for (int missing : {0, 1})
      for (int too_many : {0, 1}) *out++ = std::min(spare[missing][too_many], 3);
    *out++ = is_complete, *out++ = std::sqrt(promise);
    *out++ = nearest / 4.f;
    *out++ = is_complete ? live(directs) / 6.f : 0;
    *out++ = is_complete ? 0 : live(directs) / 6.f;
    *out++ = live(lacked[1][1]) / 8.f, *out++ = live(lacked[1][2]) / 12.f;
    *out++ = size_of(directs & unseen & (bits_of(SKIP) | bits_of(DRAW_TWO))) / 4.f;
    *out++ = size_of(directs & unseen & (bits_of(WILD) | JOKERS)) / 4.f;
    *out++ = size_of(directs & unseen & bits_of(OPEN)) / 4.f;
    int most_outs = 0;
    for (Ranks ranks : std::span(lacked_without, RANKS))
      most_outs = std::max(most_outs, live(ranks));
    *out++ = most_outs / 6.f, *out++ = live(lacked_without[WILD]) / 6.f;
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
  Ranks hand = rank < 0 ? seat.ranks : plus_one(seat.ranks, rank);
  for (int date : seat.revealed) if (spells(date, hand, rank < 0 ? hand : bits_of(rank))) return 1;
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
