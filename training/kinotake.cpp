// Trains hard's judgement of Kinotake. docs/computer-players.md says how to run it.
#include "kinotake_features.hpp"
#include "kinotake_moves.hpp"
#include "kinotake_recording.hpp"

constexpr Settings SETTINGS{.rate = 7e-4, .temperature = 0.005, .lambda = 0.4, .replays = 4};

// An opponent. The defaults are normal, and the others are variations on it.
struct Style {
  bool learns = false, is_normal = true;
  float keep = 16, hope = 30, escapes = 0, landing = 0, whims = 0;
  int long_hand = 8;

  static Style any(Chance& chance) {
    if (chance.happens(0.3)) return {.learns = true, .is_normal = false};
    return {.is_normal = false,
            .keep = chance.happens(0.3) ? chance.between(-6, 6) : chance.between(6, 30),
            .hope = chance.between(0, 60),
            .escapes = chance.happens(0.5) ? chance.between(0, 25) : 0,
            .landing = chance.happens(0.5) ? chance.between(0, 25) : 0,
            .whims = chance.happens(0.2) ? chance.between(0, 1) : 0,
            .long_hand = 1 + chance.below(10)};
  }

  static Style erratic(Chance& chance) {
    return {.is_normal = false,
            .keep = chance.between(-20, 20),
            .hope = 60,
            .landing = chance.between(0, 25),
            .whims = chance.between(0, 1),
            .long_hand = 1};
  }

  float value(const Table& table, int card, int banner) const {
    float value = worth_of(card, banner) + keep;
    if (card == S12 && table.powers && table.shortest() >= long_hand) value += hope;
    if (table.shortest() > 4 && (card == S0 || card == S11)) value += escapes;
    return value + (table.shortest() > 4 && number_of(card) == 1 ? escapes / 3 : 0);
  }

  float rate(const Table& table, const Move& move, float total) const {
    const Hand& hand = table.hands[table.turn];
    if (move.kind == Move::DECLARE) return hand.worth(move.side);
    int banner = table.banners[table.turn], count = table.count_after(move), over = count - LIMIT;
    int next = table.after(table.turn), last = table.after(next);
    float rivals = 3 * (table.hands[next].size + table.hands[last].size);
    float ties = 0.01f * (move.side != table.banners[next]);
    if (move.target >= 0) ties += 1e-4f * table.totals[move.target];
    if (table.wins(move)) {
      int gifts = -12;
      for (int card : hand.worst_first(0))
        gifts -= std::min({0, worth_of(card, table.banners[next]),
                           worth_of(card, table.banners[last])});
      return total + 2 * (gifts - rivals);
    }
    if (move.cards.size + std::max(over, 0) >= hand.size) return ties - rivals;
    if (over <= 0) {
      for (int card : move.cards) total -= value(table, card, banner);
      return ties + total + (count >= 62 ? landing : count >= 60 ? landing / 3 : 0);
    }
    Hand rest = hand;
    for (int card : move.cards) rest.add(card, -1);
    float kept = 0;
    for (int card : rest.worst_first(1 - banner))
      if (over-- <= 0) kept += value(table, card, 1 - banner);
    return ties + kept;
  }

  int choose(const Table& table, const std::vector<Move>& moves, Chance& chance) const {
    if (chance.happens(whims)) return chance.below(moves.size());
    float total = 0, best_rating = -1e9;
    for (int card : table.hands[table.turn].worst_first(0))
      total += value(table, card, table.banners[table.turn]);
    int best = 0;
    for (size_t i = 0; i < moves.size(); i++)
      if (float rating = rate(table, moves[i], total); rating > best_rating)
        best = i, best_rating = rating;
    return best;
  }
};

void write_example(const Table& table, float rating) {
  int held[SEATS], lacking[SEATS];
  for (int seat = 0; seat < SEATS; seat++) {
    held[seat] = table.hands[seat].size;
    lacking[seat] = table.lacking[seat][0] + 2 * table.lacking[seat][1];
  }
  fprintf(examples,
          R"({"rating":%.3f,"hand":%s,"played":%s,"held":%s,"banners":%s,"lacking":%s,)"
          R"("totals":%s,"turn":%d,"direction":%d,"count":%d,"pile":%d,"owed":%d,)"
          R"("rounds_left":%d,"options":{"deal":%d,"discard_counts":%d,"powers":%d}})" "\n",
          rating, listed(table.hands[table.turn].copies, KINDS).c_str(),
          listed(table.played.copies, KINDS).c_str(), listed(held, SEATS).c_str(),
          listed(table.banners, SEATS).c_str(), listed(lacking, SEATS).c_str(),
          listed(table.totals, SEATS).c_str(), table.turn, table.direction, table.count, table.pile,
          table.owed, table.rounds_left, table.deal, table.discard_counts, table.powers);
}

int learners_choice(Learner& learner, const Table& table, const std::vector<Move>& moves) {
  Unseen unseen(table);
  for (const Move& move : moves) {
    Table after = table;
    after.make(move);
    describe(learner.offer(), after, unseen);
  }
  int chosen = learner.choose(table.turn);
  if (examples && table.pile != NO_SIDE && learner.chance.happens(table.owed ? 0.1 : 0.015))
    write_example(table, learner.best_rating);
  return chosen;
}

int margin(const Table& table, int seat) {
  const int* totals = table.totals;
  return totals[seat] - std::max(totals[(seat + 1) % SEATS], totals[(seat + 2) % SEATS]);
}

// Mostly the win. The margin counts a little, so that a settled match is still played well.
float result(const Table& table, int seat) {
  float ahead = margin(table, seat);
  return 0.5f * std::tanh(ahead / 16) + 0.25f * std::tanh(ahead / 150);
}

Features standing(const Table& table, int seat, const Style* styles) {
  Features features;
  for (int step : {1, 2}) {
    int rival = (seat + step) % SEATS;
    features.add(lead(table.totals[seat] - table.totals[rival]), styles[rival].learns);
    features.add(styles[rival].is_normal, styles[rival].whims, styles[rival].keep / 16 - 1);
  }
  features.add(lead(margin(table, seat)), table.rounds_left / 3.f, table.rounds_left == 1);
  return features;
}

float play(Learner& learner, Company company) {
  Chance& chance = learner.chance;
  bool is_erratic = company == Company::ERRATIC;
  auto unusually = [&] {
    return company != Company::NORMALS && chance.happens(is_erratic ? 0.25 : 0.07);
  };
  Table table{.rounds_left = unusually() ? 1 + chance.below(is_erratic ? 10 : 6) : 3,
              .deal = unusually() || unusually() ? 17 : 22,
              .bonus_on_pile = !unusually(),
              .discard_counts = !unusually(),
              .powers = !unusually()};
  Style styles[SEATS] = {{.learns = true}};
  if (company == Company::ANYONE && chance.happens(0.6))
    for (int seat : {1, 2}) styles[seat] = Style::any(chance);
  if (is_erratic)
    for (Style& style : styles) style = Style::erratic(chance);
  if (recording) record_match(table);
  static std::vector<Move> moves;
  for (int starter = chance.below(SEATS); table.rounds_left; starter = (starter + 1) % SEATS) {
    table.start_round(chance, starter);
    if (recording) record_deal(table);
    while (!table.is_over) {
      const Style& style = styles[table.turn];
      list_moves(moves, table);
      const Move& move = moves[style.learns ? learners_choice(learner, table, moves)
                                            : style.choose(table, moves, chance)];
      if (recording) record_move(table, moves, move);
      table.make(move);
      if (!table.owed && !table.is_over) table.turn = table.after(table.turn);
    }
    table.score();
    if (recording) record_score(table);
    for (int seat = 0; seat < SEATS; seat++) {
      if (!styles[seat].learns) continue;
      if (table.rounds_left) {
        learner.end_round(seat, learner.worth_of(seat, standing(table, seat, styles)));
      } else {
        learner.end_round(seat, result(table, seat));
        learner.end_match(seat, result(table, seat));
      }
    }
  }
  return margin(table, 0) > 0 ? 1 : margin(table, 0) == 0 ? 0.5 : 0;
}

int main(int argc, char** argv) {
  return run(argc, argv, SETTINGS, play);
}
