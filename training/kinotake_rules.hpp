// Kinotake again, as bot/rules/kinotake has it, but fast enough for millions of matches.
#pragma once

#include <array>
#include <numeric>

#include "learner.hpp"

constexpr int SEATS = 3, LIMIT = 64, NO_SIDE = 2;

// Flavour matters only as doubled or not, so a card is 16 × side + 8 × doubled + number − 1.
enum { S0 = 32, S9, S10, S11, S12, KINDS };
constexpr int card_of(int side, bool doubled, int number) {
  return 16 * side + 8 * doubled + number - 1;
}
constexpr int side_of(int card) { return card / 16; }
constexpr int number_of(int card) { return card < S0 ? card % 8 + 1 : card == S0 ? 0 : card - 24; }
constexpr int worth_of(int card, int banner) {
  return number_of(card) * (card & 8 ? 2 : 1) * (side_of(card) == banner ? 1 : -1);
}

struct Cards {
  int size = 0;
  unsigned char card[22];

  void add(int one) { card[size++] = one; }
  auto begin() { return card; }
  auto end() { return card + size; }
  auto begin() const { return card; }
  auto end() const { return card + size; }
};

struct Hand {
  std::array<signed char, KINDS> copies{};
  int size = 0;

  void add(int card, int more = 1) { copies[card] += more, size += more; }
  int of(int side, int number) const {
    return copies[card_of(side, false, number)] + copies[card_of(side, true, number)];
  }
  int of(int side) const {
    int sum = 0;
    for (int i = 0; i < 16; i++) sum += copies[16 * side + i];
    return sum;
  }
  int worth(int banner) const {
    int sum = 0;
    for (int card = 0; card < KINDS; card++) sum += copies[card] * worth_of(card, banner);
    return sum;
  }
  Cards worst_first(int banner) const {
    static const auto orders = [] {
      std::array<std::array<int, KINDS>, 2> orders;
      for (int side : {0, 1}) {
        auto key = [&](int card) { return std::pair(worth_of(card, side), number_of(card)); };
        for (int card = 0; card < KINDS; card++) orders[side][card] = card;
        std::ranges::sort(orders[side], {}, key);
      }
      return orders;
    }();
    Cards cards;
    for (int card : orders[banner]) for (int i = 0; i < copies[card]; i++) cards.add(card);
    return cards;
  }
};

struct Move {
  enum Kind { DECLARE, SET, SUGINOKO, DISCARD, PAY } kind;
  Cards cards;
  int side = NO_SIDE;  // declared, or left on top
  int target = -1;
};

struct Table {
  int rounds_left, deal;
  bool bonus_on_pile, discard_counts, powers;
  int totals[SEATS] = {};

  Hand hands[SEATS], played;
  int banners[SEATS], turn, direction, count, pile, owed;
  bool lacking[SEATS][2], is_over, has_winner;

  int after(int seat, int steps = 1) const { return (seat + SEATS + direction * steps) % SEATS; }
  int shortest() const { return std::min({hands[0].size, hands[1].size, hands[2].size}); }
  bool may_discard() const { return pile != NO_SIDE && !hands[turn].of(1 - pile); }
  bool uses(const Move& move, int card) const {
    return powers && move.kind == Move::SUGINOKO && move.cards.card[0] == card;
  }
  bool wins(const Move& move) const { return count == LIMIT && uses(move, S12); }

  int count_after(const Move& move) const {
    if (move.kind == Move::PAY || wins(move)) return count;
    if (move.kind == Move::DISCARD && !discard_counts) return count;
    if (uses(move, S11)) return std::max(count - 11, 0);
    int sum = count;
    for (int card : move.cards) sum += number_of(card);
    return sum;
  }

  void start_round(Chance& chance, int starter) {
    // Until the bonus flavour is known, a card is 32 × side + 8 × flavour + number − 1, and the
    // Suginoko come last.
    constexpr int SIDED = 64, DECK = 69;
    int deck[DECK], *bonus;
    std::iota(deck, deck + DECK, 0);
    do {
      chance.shuffle(deck, DECK);
      bonus = std::find_if(deck + SEATS * deal, deck + DECK, [](int card) { return card < SIDED; });
    } while (bonus == deck + DECK);
    int flavour = *bonus / 8 % 4;
    for (int& card : deck)
      card = card < SIDED ? card_of(card / 32, card / 8 % 4 == flavour, card % 8 + 1)
                          : S0 + card - SIDED;
    played = {};
    played.add(*bonus);
    for (int seat = 0; seat < SEATS; seat++) {
      hands[seat] = {}, banners[seat] = NO_SIDE, lacking[seat][0] = lacking[seat][1] = false;
      for (int i = 0; i < deal; i++) hands[seat].add(deck[seat * deal + i]);
    }
    count = number_of(*bonus), pile = bonus_on_pile ? side_of(*bonus) : NO_SIDE;
    turn = starter, direction = 1, owed = 0, is_over = has_winner = false;
    rounds_left--;
  }

  // Everything but passing the turn on.
  void make(const Move& move) {
    if (move.kind == Move::DECLARE) return void(banners[turn] = move.side);
    if (move.kind == Move::DISCARD) lacking[turn][1 - pile] = true;
    has_winner = wins(move), count = count_after(move), owed = 0;
    for (int card : move.cards) hands[turn].add(card, -1), played.add(card);
    if (move.side != NO_SIDE) pile = move.side;
    if (uses(move, S0)) direction = -direction;
    if (move.target >= 0) banners[move.target] ^= 1;
    if (count > LIMIT) owed = count - LIMIT, count = 0, banners[turn] ^= 1;
    is_over = has_winner || hands[turn].size <= owed;
  }

  // Gifts go as normal makes them: to the leader if they cost the leader.
  void score() {
    int first = (turn + 1) % SEATS, second = (turn + 2) % SEATS;
    if (totals[second] > totals[first]) std::swap(first, second);
    if (has_winner)
      for (int card : hands[turn].worst_first(0)) {
        int to = side_of(card) != banners[first] ? first : second;
        if (side_of(card) != banners[to]) hands[turn].add(card, -1), hands[to].add(card);
      }
    int points[] = {hands[first].worth(banners[first]), hands[second].worth(banners[second])};
    totals[first] += points[0], totals[second] += points[1];
    totals[turn] -= (points[0] + points[1]) * (has_winner ? 2 : 1);
  }
};
