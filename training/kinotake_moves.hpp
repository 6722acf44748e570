// The moves worth rating. It mirrors bot/computer/kinotake/candidates.py.
#pragma once

#include "kinotake_rules.hpp"

constexpr int COMPANION_CHOICES = 5, PAYMENT_CHOICES = 4;

inline void add_with_each_top(std::vector<Move>& moves, Move::Kind kind, const Cards& cards) {
  bool has[3] = {};
  for (int card : cards) has[side_of(card)] = true;
  for (int side : {0, 1}) if (has[side]) moves.push_back({kind, cards, side});
  if (!has[0] && !has[1]) moves.push_back({kind, cards});
}

inline void add_sets(std::vector<Move>& moves, const Table& table) {
  const Hand& hand = table.hands[table.turn];
  for (int number = 1; number <= 8; number++)
    for (int kinoko = 0; kinoko <= hand.of(0, number); kinoko++)
      for (int takenoko = 0; takenoko <= hand.of(1, number); takenoko++) {
        if (!(kinoko && table.pile != 0) && !(takenoko && table.pile != 1)) continue;
        bool bursts = table.count + number * (kinoko + takenoko) > LIMIT;
        Cards cards;
        for (int side : {0, 1}) {
          bool doubled = side != (table.banners[table.turn] ^ bursts);
          int worst = card_of(side, doubled, number), best = card_of(side, !doubled, number);
          for (int i = 0; i < (side ? takenoko : kinoko); i++)
            cards.add(i < hand.copies[worst] ? worst : best);
        }
        add_with_each_top(moves, Move::SET, cards);
      }
}

inline void add_suginoko(std::vector<Move>& moves, const Table& table, int card) {
  Cards alone;
  alone.add(card);
  if (table.powers && card == S9) {
    for (int step : {1, 2})
      moves.push_back({Move::SUGINOKO, alone, NO_SIDE, (table.turn + step) % SEATS});
  } else if (table.powers && card == S10) {
    Hand rest = table.hands[table.turn];
    rest.add(S10, -1);
    Cards worst = rest.worst_first(table.banners[table.turn]);
    for (int i = 0; i < std::min(worst.size, COMPANION_CHOICES); i++)
      for (int j = 0; j < i; j++) {
        Cards three = alone;
        three.add(worst.card[j]), three.add(worst.card[i]);
        add_with_each_top(moves, Move::SUGINOKO, three);
      }
  } else {
    moves.push_back({Move::SUGINOKO, alone});
  }
}

// The worst cards but one, and any of the next few. Then the same, sparing the 11 and the 12.
inline void add_payments(std::vector<Move>& moves, const Table& table) {
  Cards all = table.hands[table.turn].worst_first(table.banners[table.turn]), sparing;
  for (int card : all) if (card != S11 && card != S12) sparing.add(card);
  for (const Cards* order : {&all, &sparing}) {
    for (int i = table.owed - 1; i < std::min(order->size, table.owed - 1 + PAYMENT_CHOICES); i++) {
      Cards cards = *order;
      cards.size = table.owed - 1;
      cards.add(order->card[i]);
      add_with_each_top(moves, Move::PAY, cards);
    }
    if (sparing.size == all.size) break;
  }
}

inline void list_moves(std::vector<Move>& moves, const Table& table) {
  const Hand& hand = table.hands[table.turn];
  moves.clear();
  if (table.banners[table.turn] == NO_SIDE) {
    for (int side : {0, 1}) moves.push_back({Move::DECLARE, {}, side});
    return;
  }
  if (table.owed) return add_payments(moves, table);
  add_sets(moves, table);
  for (int card = S0; card < KINDS; card++) if (hand.copies[card]) add_suginoko(moves, table, card);
  if (table.may_discard())
    for (int card = 0; card < KINDS; card++)
      if (hand.copies[card]) moves.push_back({Move::DISCARD, {1, {uint8_t(card)}}, side_of(card)});
}
