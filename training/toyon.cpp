// Trains hard's judgement of Toyon. docs/computer-players.md says how to run it.
#include "toyon_match.hpp"

constexpr Settings SETTINGS{.rate = 5e-4, .temperature = 0.005, .lambda = 0.4, .replays = 2};

float play(Learner& learner, Company company) {
  Chance& chance = learner.chance;
  bool is_erratic = company == Company::ERRATIC;
  auto rarely = [&](float share) {
    return company != Company::NORMALS && chance.happens(is_erratic ? share + 0.2f : share);
  };
  Match match{chance,
              &learner,
              {.size = rarely(0.25) ? 2 + chance.below(5) : 4,
               .target = rarely(0.1) ? 10 + 5 * chance.below(2) : 5,
               .deal = rarely(0.1) ? 4 + chance.below(4) : 5,
               .jokers = !rarely(0.04),
               .stack_twos = !rarely(0.04),
               .play_drawn = rarely(0.04),
               .open_all = rarely(0.04),
               .agari_each = rarely(0.04)}};
  Table& table = match.table;
  if (rarely(0.4))
    for (int seat = 1; seat < table.size; seat++) match.styles[seat] = Style::any(chance);
  table.deal_birthdays(chance);
  if (recording) record_match(table);
  int stalling_rounds = is_erratic && chance.happens(0.2) ? 1 + chance.below(3) : 0;
  for (int first = chance.below(table.size); !table.is_over(); first = table.after(first, 1)) {
    if (is_erratic) {
      bool stalls = stalling_rounds-- > 0, hoards = stalls && chance.happens(0.3);
      for (Style& style : match.styles) style = Style::erratic(chance, stalls, hoards);
    }
    table.start_round(chance, first);
    if (recording) record_deal(table);
    Ending ending = match.play_round();
    if (recording) record_score(table, ending);
    for (int seat = 0; seat < table.size; seat++) {
      if (!match.styles[seat].learns) continue;
      if (table.is_over()) {
        learner.end_round(seat, match.share(seat));
        learner.end_match(seat, match.share(seat));
      } else {
        learner.end_round(seat, learner.worth_of(seat, match.standing(seat)));
      }
    }
  }
  return match.share(0);
}

int main(int argc, char** argv) {
  return run(argc, argv, SETTINGS, play);
}
