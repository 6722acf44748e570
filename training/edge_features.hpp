// What the network is told of a birthday list. It mirrors bot/computer/toyon/edge.py, in the same
// order.
#pragma once

#include "toyon_rules.hpp"

// Places in CALENDAR.
using List = std::array<short, BIRTHDAYS>;

struct Terms {
  int size, target, deal = 5;
  bool jokers = true, stack_twos = true, play_drawn = false, open_all = false, agari_each = false;
};

// Some of the sets of SIZE different ranks, of which there are ALL, with a bit for each.
template <int SIZE, int ALL>
struct RankSets {
  std::bitset<ALL> bits;

  // Adds every set that holds these ranks, which are a bit each.
  void add_holding(int ranks) {
    static const auto by_rank = [] {
      std::array<std::bitset<ALL>, RANKS> holding;
      for (int set = 0, place = 0; set < 1 << RANKS; set += 2) {
        if (size_of(set) != SIZE) continue;
        for (int left = set; left; left &= left - 1) holding[lowest(left)][place] = true;
        place++;
      }
      return holding;
    }();
    std::bitset<ALL> holding = by_rank[lowest(ranks)];
    while (ranks &= ranks - 1) holding &= by_rank[lowest(ranks)];
    bits |= holding;
  }
  float feature() const { return 16.f * bits.count() / ALL / SIZE - 1.5f; }
};

// How often 3, 4 or 5 different ranks hold a spelling, which shows how the spellings overlap.
struct Cover {
  RankSets<3, 286> threes;
  RankSets<4, 715> fours;
  RankSets<5, 1287> fives;

  void add(int ranks) {
    threes.add_holding(ranks), fours.add_holding(ranks), fives.add_holding(ranks);
  }
  void add(const Cover& other) {
    threes.bits |= other.threes.bits, fours.bits |= other.fours.bits;
    fives.bits |= other.fives.bits;
  }
};

inline Features describe(const List& list, const Terms& terms) {
  Ranks hands[BIRTHDAYS * 9];
  int count = 0;
  for (int date : list)
    for (Goal goal : CALENDAR[date].goals)
      if (terms.jokers || !(goal.needed & bits_of(JOKER)))
        if (std::find(hands, hands + count, goal.needed) == hands + count)
          hands[count++] = goal.needed;
  Ranks* pairs_end =
      std::partition(hands, hands + count, [](Ranks hand) { return size_of(hand) == 2; });

  // By a hand's cards less 2, and then by rank, or by how many of its cards repeat a rank.
  int uses[3][RANKS] = {}, kinds[3][3] = {}, repeated[RANKS] = {}, doubles[RANKS] = {};
  int holding_a_pair[3] = {};
  Cover plain_pairs, pairs, triples;
  for (Ranks hand : std::span(hands, count)) {
    int cards = size_of(hand), ranks = 0;
    for (Ranks left = hand & (CLUBS | 1); left; left &= left - 1) {
      int rank = lowest(left) / 4;
      uses[cards - 2][rank]++, ranks |= 1 << rank;
      if (size_of(hand & bits_of(rank)) > 1) (cards == 2 ? doubles : repeated)[rank]++;
    }
    int repeats = cards - size_of(ranks);
    kinds[cards - 2][std::min(repeats, 2)]++;
    bool holds_a_pair = false;
    for (Ranks pair : std::span(hands, pairs_end)) holds_a_pair |= !(pair & ~hand);
    holding_a_pair[cards - 2] += holds_a_pair;
    if (cards == 2) (repeats ? pairs : plain_pairs).add(ranks);
    if (cards == 3 && !repeats && !(ranks & 1)) triples.add(ranks);
  }

  Features features;
  int by_pairs[7] = {}, used = 0;
  for (int rank = 0; rank < RANKS; rank++) {
    int twos = uses[0][rank], threes = uses[1][rank], fours = uses[2][rank];
    features.add(twos / 3.f, twos > 0, doubles[rank], std::sqrt(float(threes)) / 2);
    features.add(std::sqrt(float(fours)) / 3);
    by_pairs[std::min(twos, 6)]++, used += twos + threes > 0;
  }
  for (int rank : {1, 2, 3}) features.add(repeated[rank] / 4.f, uses[1][rank] / 8.f - 0.5f);
  for (int ranks : by_pairs) features.add(ranks / 4.f);
  features.add(used / 4.f - 2.5f, holding_a_pair[1] / 4.f, holding_a_pair[2] / 6.f);
  features.add(kinds[0][0] / 3.f - 2, std::sqrt(float(kinds[0][0])) - 2, kinds[0][1] / 2.f);
  for (int cards : {1, 2})
    for (int hands : kinds[cards]) features.add(hands / 6.f);
  pairs.add(plain_pairs), triples.add(plain_pairs);
  for (const Cover* cover : {&plain_pairs, &pairs, &triples})
    features.add(cover->threes.feature(), cover->fours.feature(), cover->fives.feature());
  features.one_of(terms.size, 2, MOST_SEATS);
  features.one_of(terms.target / 5, 1, 3);
  features.add(terms.size / 2.f - 2, terms.deal - 5, !terms.jokers, !terms.stack_twos);
  features.add(terms.play_drawn, terms.open_all, terms.agari_each * (terms.size - 2) / 2.f);
  return features;
}

// Edges are larger in a longer match and at a smaller table. The network learns only the rest.
inline float scale_of(const Terms& terms) {
  return std::sqrt(terms.target / 15.f) * 4 / terms.size;
}
