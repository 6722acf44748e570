// Toyon again, as bot/rules/toyon has it, but fast enough for millions of matches.
#pragma once

#include <array>
#include <bit>
#include <bitset>

#include "learner.hpp"

constexpr int JOKER = 0, SKIP = 1, DRAW_TWO = 2, WILD = 8, REVERSE = 9, OPEN = 13, RANKS = 14;
constexpr int BIRTHDAYS = 15, DATES = 366, HOARD = 10, MOVE_LIMIT = 300, STALEMATES_TO_END = 3;

// A card is 4 × rank + suit, and a set of cards has a bit for each. Suits are clubs, diamonds,
// hearts and spades. `Ranks` forgets the suits, as bot/computer/toyon/prospects.py does.
using Cards = uint64_t;
using Ranks = uint64_t;
constexpr Cards CLUBS = 0x11111111111110, JOKERS = 0xc;
constexpr int CALLS[] = {8, 4, 2, 1, 9, 6};  // a bit for each suit

inline int size_of(uint64_t bits) { return std::popcount(bits); }
inline int lowest(uint64_t bits) { return std::countr_zero(bits); }
constexpr uint64_t bits_of(int rank) { return uint64_t(15) << 4 * rank; }
constexpr Ranks plus_one(Ranks hand, int rank) { return hand | (hand + (Ranks(1) << 4 * rank)); }
inline Ranks less_one(Ranks hand, int rank) { return hand ^ std::bit_floor(hand & bits_of(rank)); }
inline Ranks ranks_of(Cards cards) {
  Ranks ranks = 0;
  for (; cards; cards &= cards - 1) ranks = plus_one(ranks, lowest(cards) / 4);
  return ranks;
}
// Every card of each rank that the bits touch.
constexpr uint64_t whole_ranks(uint64_t bits) {
  return ((bits | bits >> 1 | bits >> 2 | bits >> 3) & (CLUBS | 1)) * 15;
}

struct Goal {
  Ranks needed, surplus;
  bool operator==(const Goal&) const = default;
  bool is_met(Ranks hand) const { return !(needed & ~hand) && !(surplus & hand); }
};

struct Date {
  int month, day;
  std::vector<Goal> goals;
};

inline const std::vector<Date> CALENDAR = [] {
  auto ways = [](int number) {
    std::vector<std::vector<int>> ways;
    if (number <= 13) ways.push_back({number});
    if (number >= 10) ways.push_back({number / 10, number % 10 ? number % 10 : 10});
    if (number % 10 == 0) ways.push_back({number / 10, JOKER});
    return ways;
  };
  constexpr int DAYS[] = {31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  std::vector<Date> dates;
  for (int month = 1; month <= 12; month++)
    for (int day = 1; day <= DAYS[month - 1]; day++) {
      dates.push_back({month, day});
      for (auto& first : ways(month))
        for (auto& second : ways(day)) {
          Ranks needed = 0;
          for (auto& part : {first, second}) for (int rank : part) needed = plus_one(needed, rank);
          dates.back().goals.push_back({needed, ~(whole_ranks(needed) | bits_of(JOKER))});
        }
    }
  return dates;
}();

struct Move {
  enum Kind { PLAY, DRAW, KEEP, AGARI, DIRECT, PASS } kind;
  int card = 0, call = 0;

  bool is_answer() const { return kind >= AGARI; }
};

struct Seat {
  int dates[BIRTHDAYS], given = 0;
  std::vector<int> revealed;
  std::vector<Goal> goals, distinct_goals;
  // A complete hand has just the ranks of some goal, jokers aside, so their hashes rule most out.
  std::bitset<1024> hashes;

  Cards hand;
  Ranks ranks;
  bool holds, is_open;

  static int hash_of(Ranks ranks) { return (ranks & CLUBS) * 0x9e3779b97f4a7c15 >> 54; }
  void find_goals(bool jokers) {
    goals.reserve(64), distinct_goals.reserve(64);
    for (int date : dates)
      for (Goal goal : CALENDAR[date].goals) {
        if (!jokers && goal.needed & bits_of(JOKER)) continue;
        goals.push_back(goal), hashes[hash_of(goal.needed)] = true;
        if (!std::ranges::count(distinct_goals, goal)) distinct_goals.push_back(goal);
      }
  }
  void hold(Cards cards) { hand = cards, ranks = ranks_of(cards), holds = is_complete(); }
  bool is_complete() const {
    if (!hashes[hash_of(ranks)]) return false;
    return std::ranges::any_of(distinct_goals, [&](Goal goal) { return goal.is_met(ranks); });
  }
  bool can_direct(int rank) const {
    if (!hashes[hash_of(plus_one(ranks, rank))]) return false;
    return std::ranges::any_of(distinct_goals, [&](Goal goal) {
      return goal.is_met(plus_one(ranks, rank)) && goal.needed & bits_of(rank);
    });
  }
  // `fed` is the rank of a Direct, or −1.
  void reveal(int fed) {
    for (int date : dates)
      for (Goal goal : CALENDAR[date].goals)
        if (fed < 0 ? goal.is_met(ranks)
                    : goal.is_met(plus_one(ranks, fed)) && goal.needed & bits_of(fed)) {
          if (!std::ranges::count(revealed, date)) revealed.push_back(date);
          return;
        }
  }
};

inline Cards fitting(int top, int call) {
  if (top / 4 == JOKER) return ~Cards(0);
  return bits_of(WILD) | JOKERS | (call ? CLUBS * call : CLUBS << top % 4 | bits_of(top / 4));
}

// Whose turn it is, and what they face.
struct Turn {
  int seat, direction, top, call, penalty;
};

enum class Ending { AGARI, DIRECT, KAESHI, STALEMATE };

struct Table {
  int size, target, deal;
  bool jokers, stack_twos, play_drawn, open_all, agari_each;
  Seat seats[MOST_SEATS];
  int stalemates = 0;  // how many rounds running have had no declarer

  Turn turn;
  int stock[54], stock_size, pile[54], pile_size, moves, drawn;
  Cards in_pile;

  Cards deck() const { return CLUBS * 15 | (jokers ? JOKERS : 0); }
  int agari() const { return agari_each ? size - 1 : 1; }
  int after(int seat, int steps) const { return (seat + steps + 2 * size) % size; }
  bool is_stalled() const { return moves >= MOVE_LIMIT; }
  int most_given() const {
    int most = 0;
    for (int i = 0; i < size; i++) most = std::max(most, seats[i].given);
    return most;
  }
  bool is_over() const { return most_given() >= target || stalemates >= STALEMATES_TO_END; }

  void deal_birthdays(Chance& chance) {
    for (int i = 0; i < size; i++) {
      Seat& seat = seats[i];
      for (int* date = seat.dates; date < seat.dates + BIRTHDAYS; date++) {
        do *date = chance.below(DATES);
        while (std::find(seat.dates, date, *date) != date);
      }
      seat.find_goals(jokers);
    }
  }

  void start_round(Chance& chance, int starter) {
    stock_size = 0;
    for (Cards cards = deck(); cards; cards &= cards - 1) stock[stock_size++] = lowest(cards);
    do chance.shuffle(stock, stock_size);
    while (stock[stock_size - 1] / 4 == JOKER);
    turn = {starter, 1, stock[--stock_size], 0, 0};
    pile[0] = turn.top, pile_size = 1, in_pile = Cards(1) << turn.top, moves = 0, drawn = -1;
    for (int i = 0; i < size; i++) seats[i].hold(take(deal)), seats[i].is_open = false;
  }

  Cards take(int count) {
    Cards cards = 0;
    while (count-- && stock_size) cards |= Cards(1) << stock[--stock_size];
    return cards;
  }

  void list_moves(std::vector<Move>& moves) const {
    Cards hand = seats[turn.seat].hand, cards = hand & fitting(turn.top, turn.call);
    if (turn.penalty) cards = stack_twos ? hand & bits_of(DRAW_TWO) : 0;
    if (drawn >= 0) cards &= Cards(1) << drawn;
    if (size_of(hand) == 1) cards = 0;
    moves.clear();
    for (Cards left = cards; left; left &= left - 1) {
      if (lowest(left) / 4 != WILD) moves.push_back({Move::PLAY, lowest(left)});
      else for (int call : CALLS) moves.push_back({Move::PLAY, lowest(left), call});
    }
    if (drawn >= 0) moves.push_back({Move::KEEP});
    else if (size_of(hand) < HOARD || turn.penalty || !cards) moves.push_back({Move::DRAW});
  }

  Turn turn_after(Move move) const {
    Turn next = turn;
    if (move.is_answer()) return next;
    int rank = move.kind == Move::PLAY ? move.card / 4 : -1;
    if (move.kind == Move::PLAY) next.top = move.card, next.call = move.call;
    next.penalty = rank == DRAW_TWO ? turn.penalty + 2 : 0;
    if (rank == REVERSE && size > 2) next.direction = -turn.direction;
    bool skips = rank == SKIP || (rank == REVERSE && size == 2);
    next.seat = after(turn.seat, next.direction * (1 + skips));
    return next;
  }

  void play(int card) {
    seats[turn.seat].hold(seats[turn.seat].hand ^ Cards(1) << card);
    pile[pile_size++] = card, in_pile |= Cards(1) << card, moves++;
  }

  // After a 13, once the turn has moved on.
  void open_hands() {
    for (int step = 0; step < (open_all ? size - 1 : 1); step++)
      seats[after(turn.seat, step * turn.direction)].is_open = true;
  }

  Cards draw(Chance& chance) {
    int wanted = std::max(turn.penalty, 1);
    Cards cards = take(wanted);
    if (size_of(cards) < wanted) {
      std::copy_n(pile, stock_size = pile_size - 1, stock);
      chance.shuffle(stock, stock_size);
      pile[0] = turn.top, pile_size = 1, in_pile = Cards(1) << turn.top;
      cards |= take(wanted - size_of(cards));
    }
    seats[turn.seat].hold(seats[turn.seat].hand | cards), moves++;
    return cards;
  }

  // Everyone who can return a declaration does.
  Ending score(int declarer, int fed) {
    bool is_returned = false;
    seats[declarer].reveal(fed);
    for (int i = 0; i < size; i++)
      if (i != declarer && seats[i].is_complete())
        seats[i].given += fed < 0 ? 4 : 6, seats[i].reveal(-1), is_returned = true;
    if (!is_returned) seats[declarer].given += fed < 0 ? agari() : 2;
    stalemates = 0;
    return is_returned ? Ending::KAESHI : fed < 0 ? Ending::AGARI : Ending::DIRECT;
  }

  Ending stalemate() { return stalemates++, Ending::STALEMATE; }
};
