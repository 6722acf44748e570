// The lines of a recorded Toyon match. tests/training/toyon.py reads them.
#pragma once

#include "recording.hpp"
#include "toyon_rules.hpp"

inline std::string listed_cards(Cards cards) {
  std::vector<int> numbers;
  for (; cards; cards &= cards - 1) numbers.push_back(lowest(cards));
  return listed(numbers);
}

inline std::string listed_hands(const Table& table) {
  return by_seat(table.size, [&](int seat) { return listed_cards(table.seats[seat].hand); });
}

inline void record_match(const Table& table) {
  auto dates = [&](int seat) { return listed(table.seats[seat].dates, BIRTHDAYS); };
  fprintf(recording,
          R"({"line":"match","seats":%d,"dates":%s,"options":{"target":%d,"hand":%d,"jokers":%d,)"
          R"("stack_twos":%d,"play_drawn":%d,"open_all":%d,"agari_each":%d}})" "\n",
          table.size, by_seat(table.size, dates).c_str(), table.target, table.deal,
          2 * table.jokers, table.stack_twos, table.play_drawn, table.open_all, table.agari_each);
}

inline void record_deal(const Table& table) {
  Cards stock = 0;
  for (int card : std::span(table.stock, table.stock_size)) stock |= Cards(1) << card;
  auto revealed = [&](int seat) { return listed(table.seats[seat].revealed); };
  fprintf(recording,
          R"({"line":"deal","starter":%d,"hands":%s,"top":%d,"stock":%s,"revealed":%s})" "\n",
          table.turn.seat, listed_hands(table).c_str(), table.turn.top, listed_cards(stock).c_str(),
          by_seat(table.size, revealed).c_str());
}

// The position before the move, every move on offer, and the move itself.
inline void record_turn(const Table& table, const std::vector<Move>& moves, Move move) {
  constexpr const char* NAMES[] = {"play", "draw", "keep"};
  auto text = [&](Move one) {
    return std::string("[\"") + NAMES[one.kind] + "\"," + std::to_string(one.card) + "," +
           std::to_string(one.call) + "]";
  };
  std::string legal;
  for (Move offered : moves) legal += (legal.empty() ? "" : ",") + text(offered);
  auto holds = [&](int seat) { return table.seats[seat].holds; };
  auto is_open = [&](int seat) { return table.seats[seat].is_open; };
  const Turn& turn = table.turn;
  fprintf(recording,
          R"({"line":"turn","position":{"turn":%d,"direction":%d,"top":%d,"call":%d,"penalty":%d,)"
          R"("drawn":%d,"stock":%d,"hand":%s,"holders":%s,"open":%s,"legal":[%s]},"move":%s})" "\n",
          turn.seat, turn.direction, turn.top, turn.call, turn.penalty, table.drawn,
          table.stock_size, listed_cards(table.seats[turn.seat].hand).c_str(),
          by_seat(table.size, holds).c_str(), by_seat(table.size, is_open).c_str(), legal.c_str(),
          text(move).c_str());
}

// It follows the line of the turn that drew these cards.
inline void record_drawn(Cards cards) {
  fprintf(recording, R"({"line":"drawn","cards":%s})" "\n", listed_cards(cards).c_str());
}

// `phase` is "direct" or "last_call" for a question, and "turn" for an Agari that nobody asked for.
inline void record_claim(const char* phase, int seat, bool claims) {
  fprintf(recording, R"({"line":"claim","phase":"%s","seat":%d,"claims":%d})" "\n", phase, seat,
          claims);
}

inline void record_score(const Table& table, Ending ending) {
  constexpr const char* NAMES[] = {"agari", "direct", "kaeshi", "stalemate"};
  auto given = [&](int seat) { return table.seats[seat].given; };
  fprintf(recording,
          R"({"line":"score","hands":%s,"ending":"%s","moves":%d,"stalemates":%d,"totals":%s,)"
          R"("is_over":%d})" "\n",
          listed_hands(table).c_str(), NAMES[int(ending)], table.moves, table.stalemates,
          by_seat(table.size, given).c_str(), table.is_over());
}
