#include "bot/site/web/incoming.hpp"

#include <sstream>
#include <stdexcept>

#include "bot/game/daily/daily_puzzle.hpp"
#include "bot/game/deck/deck.hpp"
#include "bot/game/intent.hpp"
#include "bot/platforms/kit/json_view.hpp"

namespace bot24::site::web {

namespace {

namespace intent = game::intent;
using platforms::kit::JsonView;

std::optional<int> whole_number(const JsonView& field) {
  if (!field.exists()) return std::nullopt;
  constexpr int largest = 2'000'000'000;
  field.check(field.is_number() && field.number() >= 0 && field.number() <= largest,
              "must be a whole number from 0 to 2000000000");
  return static_cast<int>(field.number());
}

std::vector<game::Step> steps_in(const JsonView& field) {
  std::vector<game::Step> steps;
  std::istringstream lines(field.checked_text(chat::max_text_characters));
  for (std::string line; std::getline(lines, line);) {
    auto step = game::read_postfix(line);
    field.check(step.has_value(), "must have a step in postfix on each line");
    steps.push_back(std::move(step).value());
    field.check(steps.size() <= game::max_steps, "must have at most 10 lines");
  }
  return steps;
}

std::optional<game::Puzzle> hand_in(const JsonView& field) {
  if (!field.exists()) return std::nullopt;
  game::Hand hand;
  for (const auto& card : field.items()) hand.push_back(whole_number(card).value_or(0));
  std::ranges::sort(hand);
  field.check(game::is_solvable_card_hand(hand), "must be four cards that make 24");
  return game::Puzzle{hand};
}

intent::Play play_in(const JsonView& fields) {
  const int rounds = whole_number(fields["rounds"]).value_or(1);
  fields["rounds"].check(rounds >= 1 && rounds <= intent::max_match_rounds, "must be from 1 to 50");
  const auto mode = fields["mode"].checked_choice<game::ModeName>();
  // Where an answer is public, everyone else would copy it.
  fields["mode"].check(mode != game::ModeName::everyone, "is left out for a room's usual one");
  fields["mode"].check(mode != game::ModeName::challenge,
                       "cannot be a challenge, which is an action");
  const auto seconds = whole_number(fields["seconds"]);
  fields["seconds"].check(seconds.value_or(0) == 0 || (seconds >= intent::min_round_seconds &&
                                                       seconds <= intent::max_round_seconds),
                          "must be 0, or from 10 to 3600");
  return {.level = fields["level"].checked_choice<game::Level>(),
          .rounds = mode == game::ModeName::review ? 1 : rounds,
          .mode = mode,
          .own_hand = hand_in(fields["hand"]),
          .seconds = seconds,
          .is_staged = fields["staged"].flag() && !fields["hand"].exists()};
}

game::Shown shown_in(const JsonView& fields) {
  const JsonView subject = fields["subject"];
  game::Shown shown{
      .round = whole_number(subject["round"]),
      .steps = steps_in(fields["steps"]),
      .is_from_page = true,
      .series = subject["series"].checked_choice<game::Series>().value_or(game::Series::main)};
  if (const auto number = whole_number(subject["daily"]))
    shown.daily = game::date_of_daily(*number);
  if (const auto time = whole_number(fields["shownFor"]))
    shown.time_on_screen = game::Duration{*time};
  return shown;
}

/// Null for an action that is no move of the game.
std::shared_ptr<const game::PageMove> move_in(const Incoming& incoming, const JsonView& fields) {
  game::Shown shown = incoming.shown;
  const auto move = [&](std::optional<game::Intent> wish) {
    return std::make_shared<const game::PageMove>(game::PageMove{std::move(wish), shown});
  };

  const std::string& action = incoming.action;
  if (action == "answer" && !incoming.text.empty()) return move(std::nullopt);
  if (action == "answer") return move(intent::Answer{{std::exchange(shown.steps, {})}});
  if (action == "hint") return move(intent::Ask{intent::Ask::Wants::hint});
  if (action == "give_up") return move(intent::Ask{intent::Ask::Wants::answer});
  if (action == "skip") return move(intent::Skip{});
  if (action == "play") return move(play_in(fields));
  if (action == "next") return move(intent::Next{});
  if (action == "stop") return move(intent::Stop{});
  if (action == "pause") return move(intent::Pause{});
  if (action == "resume") return move(intent::Resume{});
  if (action == "challenge") {
    const intent::Play play = play_in(fields);
    return move(intent::Challenge{
        play.level, fields["rounds"].exists() ? play.rounds : intent::usual_challenge_hands});
  }
  if (action == "daily") return move(intent::Daily{.date = shown.daily, .series = shown.series});
  if (action == "print_missed") return move(intent::Worksheet{.of_missed = true});
  if (action == "name") return move(intent::Name{chat::tidy_name(incoming.name)});
  return action == "room" ? move(intent::Room{}) : nullptr;
}

}  // namespace

Incoming read_incoming(std::string_view json) {
  constexpr std::size_t max_word_characters = 64;
  constexpr std::size_t max_subject_characters = 500;
  const auto value = platforms::kit::parse_json(json);
  if (!value.is_object()) throw std::invalid_argument("the message must be a JSON object");
  const JsonView fields(value);
  Incoming incoming;
  incoming.text = fields["text"].checked_text(chat::max_text_characters);
  incoming.language = fields["language"].checked_text(max_word_characters);
  incoming.name = fields["name"].checked_text(chat::max_text_characters);
  incoming.action = fields["action"].checked_text(max_word_characters);
  if (!fields["subject"].is_object())
    incoming.subject = fields["subject"].checked_text(max_subject_characters);
  incoming.table = fields["table"].checked_text(max_word_characters);
  incoming.id = fields["id"].checked_text(max_word_characters);
  // A browser may know a zone that this machine does not, and the service's own then serves.
  incoming.zone =
      game::canonical_zone(fields["zone"].checked_text(max_word_characters)).value_or("");
  incoming.shown = shown_in(fields);
  incoming.move = move_in(incoming, fields);
  return incoming;
}

}  // namespace bot24::site::web
