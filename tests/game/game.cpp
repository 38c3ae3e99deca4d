#include "tests/game/game.hpp"

#include "bot/game/daily/zone.hpp"
#include "bot/reading/conversation.hpp"
#include "bot/reading/follow_up.hpp"
#include "bot/wording/name_marks.hpp"
#include "bot/wording/wording.hpp"

namespace bot24::test {
namespace {

const wording::Catalogues& catalogues() {
  static const wording::Catalogues all;
  return all;
}

wording::ReplyWriter writer_for(const game::Chat& chat, const game::ChatState& state,
                                const std::string& language) {
  const auto& chosen = state.settings.language;
  return {catalogues()[chosen.empty() ? language : chosen], chat.group, chat::usual_reply_bytes};
}

template <class Outcome>
const Outcome* only(const game::Effects& effects) {
  return effects.outcomes.size() == 1 ? get_if<Outcome>(effects.outcomes.data()) : nullptr;
}

}  // namespace

std::optional<Notice> Played::notice() const {
  const auto* told = only<Notice>(effects);
  return told == nullptr ? std::nullopt : std::optional(*told);
}

std::optional<Withheld::Why> Played::withheld() const {
  const auto* told = only<Withheld>(effects);
  return told == nullptr ? std::nullopt : std::optional(told->why);
}

Played Player::says(const std::string& text, std::optional<std::int64_t> round) const {
  static const reading::Reader reader(catalogues());
  const chat::Message message{.chat = chat, .text = text, .language = "en"};
  const auto hands = game::hands_in_play(state(), game.rules, game.now);
  auto reading = reading::read_message(reader, message, state(), hands);
  reading::Memo memo;
  reading::follow_up(reading, reader, message, state(), memo);
  const auto language = reading.language.empty() ? message.language : reading.language;
  if (const auto* intent = std::get_if<game::Intent>(&reading.meaning)) {
    const game::Actor actor{person, role, {language}, game.players[person.id]};
    return game.play(chat, game::event::Move{actor, *intent, round}, language);
  }
  Played played;
  if (auto reply = reading::reply_without_move(message, reading, hands,
                                               writer_for(chat, state(), language), game.reach)) {
    played.replies.push_back(std::move(*reply));
  }
  return played;
}

std::int64_t Player::points() const { return game.totals(person).points; }

game::ChatState& Player::state() const {
  return game.chats.try_emplace(chat.id, chat, game::ChatState{}).first->second.second;
}

Player Game::in_group(const std::string& name, const std::string& group, game::Role role) {
  return {*this, {"test", group, true}, {"id-" + name}, role};
}

Player Game::alone(const std::string& name) {
  return {*this, {"test", "with-" + name}, {"id-" + name}};
}

Played Game::play(const game::Chat& chat, const game::Event& event, const std::string& language) {
  game::ChatState& state = chats.at(chat.id).second;
  const auto today = game::local_date(now, game::zone_of(state, rules));
  game::GameContext context{chat,           rules, *this, now,   answer_sent_at, reach,
                            queues_replies, today, state, false, pauses,         page_url};
  Played played{{}, game::take_turn(context, event)};
  state = context.state;

  const game::Effects& effects = played.effects;
  awards.insert(awards.end(), effects.awards.begin(), effects.awards.end());
  for (const auto& [id, record] : effects.players) players[id] = record.value_or(game::Player{});
  const auto writer =
      writer_for(chat, state, effects.push ? effects.push->target.language : language);
  for (const auto& outcome : effects.outcomes) {
    auto& reply = played.replies.emplace_back(wording::word(writer, outcome));
    wording::fill_in_names(reply,
                           [](const std::string& id) { return id.empty() ? id : id.substr(3); });
  }
  return played;
}

void Game::advance(game::Duration duration) {
  now += duration;
  for (const auto& entry : chats) {
    const game::Chat& chat = entry.second.first;
    for (const auto& timer : {game::Event{game::event::Deadline{}}, {game::event::DailyTime{}}}) {
      const Played played = play(chat, timer);
      if (played.silence()) continue;
      pushes.push_back(played);
      play(chat,
           game::event::Delivered{played.effects.topic, game::event::Delivered::How::sent, now});
    }
  }
}

game::Standing Game::totals(const game::Person& player) {
  game::Standing sum{player};
  for (const auto& gain : awards) {
    if (gain.player.id != player.id) continue;
    sum.points += gain.points;
    sum.wins += gain.wins;
  }
  return sum;
}

}  // namespace bot24::test
