// The lines of a recorded Kinotake match. tests/training/kinotake.py reads them.
#pragma once

#include "kinotake_rules.hpp"
#include "recording.hpp"

inline std::string listed(const Hand& hand) {
  std::vector<int> cards;
  for (int card = 0; card < KINDS; card++) cards.insert(cards.end(), hand.copies[card], card);
  return listed(cards);
}

inline std::string listed_hands(const Table& table) {
  return by_seat(SEATS, [&](int seat) { return listed(table.hands[seat]); });
}

inline void record_match(const Table& table) {
  fprintf(recording,
          R"({"line":"match","seats":%d,"options":{"rounds":%d,"deal":%d,"bonus_on_pile":%d,)"
          R"("discard_counts":%d,"powers":%d}})" "\n",
          SEATS, table.rounds_left, table.deal, table.bonus_on_pile, table.discard_counts,
          table.powers);
}

inline void record_deal(const Table& table) {
  fprintf(recording, R"({"line":"deal","starter":%d,"hands":%s,"pile":%s})" "\n", table.turn,
          listed_hands(table).c_str(), listed(table.played).c_str());
}

// The position before the move, a summary of the moves on offer, and the move itself.
inline void record_move(const Table& table, const std::vector<Move>& moves, const Move& move) {
  constexpr const char* NAMES[] = {"declare", "set", "suginoko", "discard", "pay"};
  Hand suginoko, discards;
  for (const Move& offered : moves) {
    if (offered.kind == Move::SUGINOKO) suginoko.copies[offered.cards.card[0]] = 1;
    if (offered.kind == Move::DISCARD) discards.copies[offered.cards.card[0]] = 1;
  }
  auto held = [&](int seat) { return table.hands[seat].size; };
  auto lacking = [&](int seat) { return table.lacking[seat][0] + 2 * table.lacking[seat][1]; };
  fprintf(recording,
          R"({"line":"move","position":{"turn":%d,"direction":%d,"count":%d,"pile":%d,"owed":%d,)"
          R"("held":%s,"banners":%s,"lacking":%s,"sets":%d,"suginoko":%s,"discards":%s},)"
          R"("move":"%s","cards":%s,"side":%d,"target":%d})" "\n",
          table.turn, table.direction, table.count, table.pile, table.owed,
          by_seat(SEATS, held).c_str(), listed(table.banners, SEATS).c_str(),
          by_seat(SEATS, lacking).c_str(), int(std::ranges::count(moves, Move::SET, &Move::kind)),
          listed(suginoko).c_str(), listed(discards).c_str(), NAMES[move.kind],
          listed(move.cards.card, move.cards.size).c_str(), move.side, move.target);
}

// The hands include a winner's gifts.
inline void record_score(const Table& table) {
  const char* ending = table.has_winner ? "winner" : table.owed ? "burst" : "ran_out";
  fprintf(recording,
          R"({"line":"score","hands":%s,"ending":"%s","ender":%d,"count":%d,"banners":%s,)"
          R"("totals":%s,"is_over":%d})" "\n",
          listed_hands(table).c_str(), ending, table.turn, table.count,
          listed(table.banners, SEATS).c_str(), listed(table.totals, SEATS).c_str(),
          !table.rounds_left);
}
