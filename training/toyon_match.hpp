// A match of Toyon between the learner and players of fixed styles.
#pragma once

#include "toyon_features.hpp"
#include "toyon_recording.hpp"

template <int COUNT>
std::array<float, COUNT> powers(float base) {
  std::array<float, COUNT> all = {1};
  for (int i = 1; i < COUNT; i++) all[i] = all[i - 1] * base;
  return all;
}

// An opponent. The defaults are normal, and the others are variations on it.
struct Style {
  bool learns = false, is_normal = true, declares_at_once = false, gives_up_agari = false;
  bool lets_directs_go = false;  // while its hand is complete
  float missing = 0.17, surplus = 0.35, draw = 0.72, whims = 0;
  int passes_until = 0;  // the move of a round before which it claims nothing
  std::array<float, 5> by_missing = powers<5>(missing);
  std::array<float, 54> by_surplus = powers<54>(surplus);

  static Style any(Chance& chance) {
    if (chance.happens(0.3)) return {.learns = true, .is_normal = false};
    return {.is_normal = false,
            .declares_at_once = chance.happens(0.35),
            .gives_up_agari = chance.happens(0.3),
            .lets_directs_go = chance.happens(0.15),
            .missing = chance.between(0.1, 0.35),
            .surplus = chance.between(0.2, 0.5),
            .draw = chance.between(0.3, 0.9),
            .whims = chance.happens(0.2) ? chance.between(0, 1) : 0};
  }

  // A table of players who all stall reaches the move limit, and one of hoarders empties the stock.
  static Style erratic(Chance& chance, bool stalls, bool hoards) {
    Style style;
    do style = any(chance);
    while (style.learns);
    if (stalls) style.passes_until = MOVE_LIMIT + chance.below(2);
    if (hoards) style.draw = 10;
    return style;
  }

  float promise(Ranks hand, const Seat& seat) const {
    float sum = 0;
    for (Goal goal : seat.goals)
      sum += by_missing[size_of(goal.needed & ~hand)] * by_surplus[size_of(goal.surplus & hand)];
    return sum;
  }

  Move choose(const Table& table, const std::vector<Move>& moves, Chance& chance) const {
    if (moves.size() == 1) return moves[0];
    if (chance.happens(whims)) return moves[chance.below(moves.size() - 1)];
    const Seat& seat = table.seats[table.turn.seat];
    Move best = moves[0];
    float best_rating = -1, promised = 0;
    Ranks promising = ~Ranks(0);  // moves that leave the same ranks are listed together
    for (Move move : moves) {
      Ranks left = move.kind == Move::PLAY ? less_one(seat.ranks, move.card / 4) : seat.ranks;
      if (left != promising) promised = promise(promising = left, seat);
      int called = size_of(seat.hand & ~bits_of(WILD) & CLUBS * move.call);
      float rating = promised * (1 + 1e-5f * called);
      if (move.kind == Move::DRAW)
        for (int card = 0; card < std::max(table.turn.penalty, 1); card++) rating *= draw;
      if (rating > best_rating) best = move, best_rating = rating;
    }
    return best;
  }
};

// A Direct is written as the rules ask it, before the turn has moved on from `last_turn`.
void write_example(const Table& table, Turn last_turn, int me, Move::Kind offer, float rating) {
  auto asked = offer == Move::AGARI ? "last_call" : offer == Move::DIRECT ? "direct" : "turn";
  Turn turn = offer == Move::DIRECT ? last_turn : table.turn;
  std::string seats;
  for (int i = 0; i < table.size; i++) {
    const Seat& seat = table.seats[i];
    seats += std::string(i ? "," : "") + R"({"hand":)" + listed_cards(seat.hand) +
             R"(,"revealed":)" + listed(seat.revealed) +
             R"(,"given":)" + std::to_string(seat.given) +
             R"(,"open":)" + std::to_string(seat.is_open) + "}";
  }
  fprintf(examples,
          R"({"rating":%.4f,"seat":%d,"asked":"%s","dates":%s,"seats":[%s],"pile":%s,"turn":%d,)"
          R"("direction":%d,"call":%d,"penalty":%d,"moves":%d,"drawn":%d,"options":{"target":%d,)"
          R"("jokers":%d,"stack_twos":%d,"play_drawn":%d,"agari_each":%d}})" "\n",
          rating, me, asked, listed(table.seats[me].dates, BIRTHDAYS).c_str(), seats.c_str(),
          listed(table.pile, table.pile_size).c_str(), turn.seat, turn.direction,
          table.turn.call, turn.penalty, table.moves, table.drawn, table.target,
          2 * table.jokers, table.stack_twos, table.play_drawn, table.agari_each);
}

struct Match {
  Chance& chance;
  Learner* learner;  // needed only if some style learns
  Table table;
  Style styles[MOST_SEATS] = {{.learns = true}};
  Turn last_turn{};

  Move learners_choice(int me, const std::vector<Move>& moves) {
    for (Move move : moves) describe(learner->offer(), table, me, move);
    Move move = moves[learner->choose(me)];
    if (examples && chance.happens(moves[0].is_answer() ? 0.08 : 0.015))
      write_example(table, last_turn, me, moves[0].kind, learner->best_rating);
    return move;
  }

  bool stalls(int seat) const { return table.moves < styles[seat].passes_until; }

  bool is_eager(int seat) const {
    if (stalls(seat)) return false;
    return styles[seat].declares_at_once || table.seats[seat].given + table.agari() >= table.target;
  }

  bool takes_last_call(int seat) {
    static const std::vector<Move> ANSWERS = {{Move::AGARI}, {Move::PASS}};
    if (stalls(seat)) return false;
    if (is_eager(seat)) return true;
    if (styles[seat].learns) return learners_choice(seat, ANSWERS).kind == Move::AGARI;
    return !styles[seat].gives_up_agari;
  }

  bool takes_direct(int seat) {
    static const std::vector<Move> ANSWERS = {{Move::DIRECT}, {Move::PASS}};
    if (stalls(seat)) return false;
    if (table.seats[seat].given + 2 >= table.target) return true;
    if (styles[seat].learns) return learners_choice(seat, ANSWERS).kind == Move::DIRECT;
    return !(styles[seat].lets_directs_go && table.seats[seat].is_complete());
  }

  // Whether a seat declares its Agari without waiting to be asked.
  bool declares_unasked(int seat) const {
    bool claims = table.seats[seat].holds && is_eager(seat);
    if (recording && claims) record_claim("turn", seat, true);
    return claims;
  }

  // Who declares an Agari before the coming turn, or −1.
  int declarer() {
    for (int step = 0; step < (table.is_stalled() ? table.size : 2); step++) {
      int seat = table.after(table.turn.seat, step * table.turn.direction);
      if (!table.seats[seat].holds) continue;
      bool claims = takes_last_call(seat);
      if (recording) record_claim("last_call", seat, claims);
      if (claims) return seat;
      table.seats[seat].holds = false;
    }
    for (int seat = 0; seat < table.size; seat++)
      if (declares_unasked(seat)) return seat;
    return -1;
  }

  Move turn() {
    thread_local std::vector<Move> moves;
    const Style& style = styles[table.turn.seat];
    table.list_moves(moves);
    Move move = style.learns ? learners_choice(table.turn.seat, moves)
                             : style.choose(table, moves, chance);
    if (recording) record_turn(table, moves, move);
    return move;
  }

  Ending play_round() {
    while (true) {
      if (int seat = declarer(); seat >= 0) return table.score(seat, -1);
      if (table.is_stalled()) return table.stalemate();
      int mover = table.turn.seat;
      Move move = turn();
      if (move.kind == Move::DRAW) {
        Cards cards = table.draw(chance);
        if (recording) record_drawn(cards);
        if (table.play_drawn && cards && !table.turn.penalty && !table.is_stalled()) {
          if (declares_unasked(mover)) return table.score(mover, -1);
          table.drawn = lowest(cards), move = turn(), table.drawn = -1;
        }
      }
      if (move.kind == Move::PLAY) table.play(move.card);
      last_turn = table.turn;
      table.turn = table.turn_after(move);
      if (move.kind != Move::PLAY) continue;
      for (int step = 1; step < table.size; step++) {
        int seat = table.after(mover, step * last_turn.direction);
        if (!table.seats[seat].can_direct(move.card / 4)) continue;
        bool claims = takes_direct(seat);
        if (recording) record_claim("direct", seat, claims);
        if (claims) return table.score(seat, move.card / 4);
      }
      if (move.card / 4 == OPEN) table.open_hands();
    }
  }

  float share(int seat) const {
    int most = table.most_given(), winners = 0;
    for (int i = 0; i < table.size; i++) winners += table.seats[i].given == most;
    return float(table.seats[seat].given == most) / winners;
  }

  Features standing(int me) const {
    Features features;
    int needs[MOST_SEATS] = {}, count = 0, pairs = 0;
    for (int i = 0; i < table.size; i++)
      if (i != me) needs[count++] = table.target - table.seats[i].given;
    std::sort(needs, needs + count);
    for (int need : {table.target - table.seats[me].given, needs[0], needs[1], needs[2]}) {
      features.add(need / 8.f);
      features.one_of(need, 1, 6);
    }
    for (Goal goal : table.seats[me].distinct_goals) pairs += size_of(goal.needed) == 2;
    features.add(pairs / 3.f - 2, table.agari() / 2.f - 0.5f);
    features.one_of(table.size, 2, MOST_SEATS);
    return features;
  }
};
