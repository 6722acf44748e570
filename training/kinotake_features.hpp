// What the network is told of a move. It mirrors bot/computer/kinotake/features.py, in order.
#pragma once

#include "kinotake_rules.hpp"

// The cards that the seat on turn has not seen, and what that says of each other hand.
struct Unseen {
  Hand cards;
  int by_side[2], up_to[2][9] = {};
  int possible[SEATS];
  float worth[SEATS][3];  // of a seat's hand, under each banner or none

  explicit Unseen(const Table& table) {
    for (int card = 0; card < KINDS; card++) {
      int seen = table.played.copies[card] + table.hands[table.turn].copies[card];
      cards.add(card, (card < S0 && !(card & 8) ? 3 : 1) - seen);
    }
    for (int side : {0, 1}) {
      for (int n = 1; n <= 8; n++) up_to[side][n] = up_to[side][n - 1] + cards.of(side, n);
      by_side[side] = up_to[side][8];
    }
    for (int seat = 0; seat < SEATS; seat++) {
      Hand may_hold = cards;
      for (int card = 0; card < S0; card++)
        if (table.lacking[seat][side_of(card)]) may_hold.add(card, -cards.copies[card]);
      possible[seat] = std::max(may_hold.size, 1);
      for (int side : {0, 1})
        worth[seat][side] = float(may_hold.worth(side)) * table.hands[seat].size / possible[seat];
      worth[seat][NO_SIDE] = 0;
    }
  }
};

inline float chance_of_none(int wanted, int among, int held) {
  float chance = 1;
  for (int i = 0; i < held && chance > 1e-3f; i++)
    chance *= float(std::max(among - wanted - i, 0)) / std::max(among - i, 1);
  return chance > 1e-3f ? chance : 0;
}

inline float lead(float points) { return std::clamp(points / 60, -3.f, 3.f); }

inline void add_hand(Features& features, const Hand& hand, int banner, int room) {
  for (int side : {banner, 1 - banner}) {
    int lowest = 0, points = 0;
    for (int number = 8; number >= 1; number--) if (hand.of(side, number)) lowest = number;
    for (int number = 1; number <= 8; number++) {
      features.add(hand.of(side, number) / 2.f);
      points += number * (hand.of(side, number) + hand.copies[card_of(side, true, number)]);
    }
    features.add(points / 40.f, hand.of(side) / 6.f, lowest / 4.f, lowest && lowest <= room);
    features.one_of(hand.of(side), 0, 2);
  }
  for (int card = S0; card < KINDS; card++) features.add(hand.copies[card]);
  features.add(hand.size / 10.f, hand.worth(banner) / 30.f);
  features.one_of(hand.size, 1, 4);
}

inline void add_rival(Features& features, const Table& table, const Unseen& unseen, int seat,
                      int pile, int mine) {
  int held = table.hands[seat].size, banner = table.banners[seat], room = LIMIT - table.count;
  int own = table.banners[table.turn], answers = 0, safe = 0;
  for (int side : {0, 1})
    if (side != pile && !table.lacking[seat][side])
      answers += unseen.by_side[side], safe += unseen.up_to[side][std::min(room, 8)];
  int escapes = unseen.cards.copies[S0] + (table.powers && unseen.cards.copies[S11]);
  bool could_win = table.powers && unseen.cards.copies[S12];
  features.add(held / 10.f, std::clamp(mine - held, -6, 6) / 3.f, banner == own, banner == 1 - own);
  features.one_of(held, 1, 4);
  features.add(pile != NO_SIDE && banner == pile, table.lacking[seat][own]);
  features.add(table.lacking[seat][1 - own], unseen.worth[seat][banner] / 30);
  features.add(chance_of_none(answers, unseen.possible[seat], held));
  features.add(chance_of_none(safe, unseen.possible[seat], held));
  features.add(chance_of_none(safe + escapes, unseen.possible[seat], held));
  features.add(could_win && !room ? float(held) / unseen.possible[seat] : 0);
  features.add(lead(table.totals[table.turn] - table.totals[seat]));
}

// `table` is the position that the move leaves, with the mover still on turn.
inline void describe(Features& features, const Table& table, const Unseen& unseen) {
  int me = table.turn, banner = table.banners[me], room = LIMIT - table.count;
  int rivals[] = {table.after(me), table.after(me, -1)};
  // A burst is taken to be paid with the worst cards, and leaves the pile's side open.
  int pile = table.owed ? NO_SIDE : table.pile;
  Hand hand = table.hands[me];
  if (table.owed) {
    Cards worst = hand.worst_first(banner);
    for (int i = 0; i < std::min(table.owed, worst.size); i++) hand.add(worst.card[i], -1);
  }
  float theirs[2], gifts = 0;
  for (int i : {0, 1}) theirs[i] = unseen.worth[rivals[i]][table.banners[rivals[i]]];
  if (table.has_winner)
    for (int card : hand.worst_first(0))
      gifts += std::min({0, worth_of(card, table.banners[rivals[0]]),
                         worth_of(card, table.banners[rivals[1]])});
  float points = table.is_over ? -(theirs[0] + theirs[1] + gifts) * (1 + table.has_winner)
                               : hand.worth(banner);
  float best = std::max(table.totals[rivals[0]] + theirs[0], table.totals[rivals[1]] + theirs[1]);

  add_hand(features, table.is_over ? Hand{} : hand, banner, room);
  for (int seat : rivals) add_rival(features, table, unseen, seat, pile, hand.size);
  features.add(table.count / 32.f, table.owed > 0, std::min(table.owed, 12) / 4.f);
  features.one_of(table.count / 4, 0, 10);
  features.one_of(table.count, 44, LIMIT);
  features.add(pile == banner, pile == 1 - banner, table.is_over, table.has_winner);
  features.add(table.is_over ? lead(points) : 0, lead(table.totals[me] + points - best));
  for (int side : {banner, 1 - banner}) {
    const int* up_to = unseen.up_to[side];
    features.add(up_to[1] / 2.f, (up_to[2] - up_to[1]) / 2.f, (up_to[4] - up_to[2]) / 4.f);
    features.add((up_to[8] - up_to[4]) / 8.f);
  }
  for (int card = S0; card < KINDS; card++) features.add(unseen.cards.copies[card]);
  features.add(table.rounds_left == 0, std::min(table.rounds_left, 4) / 2.f);
  features.add(!table.powers, !table.discard_counts, table.deal < 22);
}
