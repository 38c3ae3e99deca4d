#include "tests/support/game.hpp"

#include "bot/service/decide.hpp"
#include "bot/service/delivery/labels.hpp"
#include "bot/wording/name_marks.hpp"
#include "tests/support/catalogues.hpp"

namespace bot24::test {
namespace {

template <class Outcome>
const Outcome* only(const game::Effects& effects) {
  return effects.outcomes.size() == 1 ? get_if<Outcome>(effects.outcomes.data()) : nullptr;
}

}  // namespace

std::string Played::notice() const {
  const auto* told = only<game::Notice>(effects);
  return told == nullptr ? "" : std::string(told->key);
}

std::optional<Guard> Played::withheld() const {
  const auto* told = only<game::outcome::Withheld>(effects);
  return told == nullptr ? std::nullopt : std::optional(told->why);
}

Played Player::says(const std::string& text) const {
  return game.handle({.chat = chat, .user = {person.id, {}, role}, .text = text, .language = "en"});
}

Played Player::moves(game::PageMove move, const std::string& text) const {
  move.shown.is_from_page = true;
  return game.handle({.chat = chat,
                      .user = {person.id, {}, role},
                      .text = text,
                      .language = "en",
                      .move = std::make_shared<game::PageMove>(std::move(move))});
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

game::GameContext Game::context_of(const game::Chat& chat) {
  const game::ChatState& state =
      chats.try_emplace(chat.id, chat, game::ChatState{}).first->second.second;
  return {chat,
          chat.group ? game::group_venue : game::direct_venue,
          rules,
          *this,
          now,
          answer_sent_at,
          reach,
          queues_replies,
          game::local_date(now, game::zone_of(state, rules)),
          state,
          !page_url.empty(),
          page_url};
}

Played Game::handle(const chat::Message& message) {
  game::GameContext context = context_of(message.chat);
  game::Memo& memo = memos[{message.chat.id, message.user.id}];
  auto decision = service::decide(message, {context.state}, memo,
                                  {catalogues(), reader(), rules, context.venue, reach, now});
  const wording::Voice voice{catalogues(), context.venue, decision.language};
  commands::Played played;
  if (const auto* intent = decision.intent()) {
    const game::Actor actor{{message.user.id},
                            message.user.role,
                            {decision.language},
                            players[message.user.id],
                            memo,
                            message.move ? message.move->shown : game::Shown{}};
    played = commands::play(context, actor, *intent, voice);
  } else if (const auto* search = std::get_if<service::act::Search>(&decision.act)) {
    wording::SolutionCache cache;
    played.replies = service::answer(*search, voice.writer(context.state.settings), cache,
                                     decision.memo.value());
  } else {
    played.replies = decision.replies();
  }
  memo = played.effects.memo.value_or(decision.memo.value_or(memo));
  return keep(std::move(played), context);
}

Played Game::play(const game::Chat& chat, const game::Event& event) {
  game::GameContext context = context_of(chat);
  game::Effects effects = game::take_turn(context, event);
  const wording::Voice voice{catalogues(), context.venue,
                             effects.push ? effects.push->target.language : "en"};
  return keep(commands::in_words(std::move(effects), voice.writer(context.state.settings)),
              context);
}

Played Game::keep(commands::Played played, const game::GameContext& context) {
  chats.at(context.chat.id).second = context.state;
  const game::Effects& effects = played.effects;
  awards.insert(awards.end(), effects.awards.begin(), effects.awards.end());
  for (const auto& [id, record] : effects.players) players[id] = record.value_or(game::Player{});
  if (!service::is_worth_a_send(effects, context)) played.replies.clear();
  for (auto& reply : played.replies)
    wording::fill_in_names(reply,
                           [](const std::string& id) { return id.empty() ? id : id.substr(3); });
  return {{played.replies}, effects, service::label_for(played, context)};
}

void Game::advance(game::Duration duration) {
  now += duration;
  for (const auto& entry : chats) {
    const game::Chat& chat = entry.second.first;
    for (const auto& timer : {game::Event{game::event::Deadline{}}, {game::event::DailyTime{}}}) {
      const Played played = play(chat, timer);
      if (played.silence()) continue;
      pushes.push_back(played);
      play(chat, game::event::Delivered{played.label.news, game::event::Delivered::How::sent, now});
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
