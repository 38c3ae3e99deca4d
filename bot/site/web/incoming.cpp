#include "bot/site/web/incoming.hpp"

#include <stdexcept>

#include "bot/game/daily/daily_puzzle.hpp"
#include "bot/game/daily/zone.hpp"
#include "bot/platforms/kit/json_view.hpp"

namespace bot24::site::web {

namespace {

std::optional<int> whole_number(const platforms::kit::JsonView& field) {
  if (!field.exists()) return std::nullopt;
  constexpr int largest = 2'000'000'000;
  field.check(field.is_number() && field.number() >= 0 && field.number() <= largest,
              "must be a whole number from 0 to 2000000000");
  return static_cast<int>(field.number());
}

}  // namespace

Incoming read_incoming(std::string_view json) {
  constexpr std::size_t max_word_characters = 64;
  constexpr std::size_t max_subject_characters = 500;
  const auto value = platforms::kit::parse_json(json);
  if (!value.is_object()) throw std::invalid_argument("the message must be a JSON object");
  const platforms::kit::JsonView fields(value);
  Incoming incoming;
  incoming.text = fields["text"].checked_text(chat::max_text_characters);
  incoming.language = fields["language"].checked_text(max_word_characters);
  incoming.name = fields["name"].checked_text(chat::max_text_characters);
  incoming.action = fields["action"].checked_text(max_word_characters);
  incoming.subject = fields["subject"].checked_text(max_subject_characters);
  incoming.round = whole_number(fields["round"]);
  incoming.id = fields["id"].checked_text(max_word_characters);

  chat::Board& board = incoming.board;
  board.steps = fields["steps"].checked_text(chat::max_text_characters);
  // A browser may know a zone that this machine does not, and the service's own then serves.
  board.zone = game::canonical_zone(fields["zone"].checked_text(max_word_characters)).value_or("");
  if (const auto number = whole_number(fields["daily"])) board.daily = game::date_of_daily(*number);
  if (const auto shown = whole_number(fields["shownFor"]))
    board.time_on_screen = game::Duration{*shown};
  return incoming;
}

}  // namespace bot24::site::web
