#include "bot/service/chat_transaction.hpp"

#include <ranges>

#include "bot/chat/text.hpp"
#include "bot/game/daily/subscription.hpp"
#include "bot/service/delivery/labels.hpp"
#include "bot/service/names.hpp"
#include "bot/service/rooms/match_results.hpp"
#include "bot/service/stored_replies.hpp"

namespace bot24::service {
store::Timers timers_of(const game::ChatState& state, const game::Rules& rules) {
  auto deadline = state.next_deadline();
  if (const auto& news = state.league_news; news && (!deadline || news->due_at < deadline))
    deadline = news->due_at;
  return {deadline, game::next_push_at(state, rules)};
}

ChatTransaction::ChatTransaction(store::Transaction& tables, Context& context,
                                 const game::Chat& chat, const Request* request, Access access)
    : tables_(tables),
      context_(context),
      chat_(chat),
      request_(request),
      loaded_(request != nullptr ? tables.chats.load(chat, request->message.id,
                                                     request->message.user.id, request->snapshot)
                                 : store::Loaded{tables.chats.load(chat)}),
      as_read_(request != nullptr && !loaded_.state ? request->snapshot.state
                                                    : loaded_.state.value()),
      records_(tables, context, game_, request, access),
      game_{.chat = chat,
            .venue = context.venue_of(chat),
            .rules = context.rules,
            .records = records_,
            .now = context.now(),
            .answer_sent_at = request != nullptr ? request->decision.answer_sent_at : std::nullopt,
            .reach = context.reach_of(chat),
            .queues_replies = request != nullptr && request->message.route != chat::Route::response,
            .state = as_read_,
            .has_page = context.rooms.has_value(),
            .page_url = context.page_url_for(request != nullptr ? &request->message : nullptr),
            .is_on_page = context.is_page(chat.platform)} {
  if (request != nullptr && !request->message.device_zone.empty())
    game_.state.device_zone = request->message.device_zone;
  game_.today = game::local_date(game_.now, game::zone_of(game_.state, context.rules));
}

Outgoing ChatTransaction::play(const game::Event& event) {
  game::Effects effects = game::take_turn(game_, event);
  // Whatever follows a delivery belongs to the game that `play` began.
  const auto voice = voice_for(effects.push ? effects.push->target : game_.state.order.voice);
  return carry_out(commands::in_words(std::move(effects), voice.writer(game_.state.settings)));
}

Outgoing ChatTransaction::play_request() { return carry_out(take_requested_turn()); }

Outgoing ChatTransaction::carry_out(commands::Played played) {
  const game::Effects& effects = played.effects;
  if (effects.memo) committed_.memo = effects.memo;
  std::ranges::copy(effects.looked_up, std::back_inserter(committed_.looked_up));
  committed_.counts.rounds += std::ssize(effects.deals);
  if (game_.venue.keeps_results) keep_results(tables_, game_, effects);
  committed_.counts.daily_solvers +=
      std::ranges::count_if(effects.outcomes, [](const auto& outcome) {
        const auto* solved = get_if<game::outcome::DailySolved>(&outcome);
        return solved != nullptr && solved->how != game::outcome::DailySolved::How::old;
      });
  if (effects.league_result) tables_.daily_solvers.add(chat_, *effects.league_result);
  if (effects.daily_result) share_with_leagues(*effects.daily_result);
  store_players(effects);
  if (effects.round_ended) tables_.outbox.drop(chat_, wrong_answer_key);
  if (played.replies.empty() || !is_worth_a_send(effects, game_)) return {};

  store::Label label = label_for(played, game_);
  if (!effects.push) return {std::move(played.replies), std::move(label)};
  ++pushes_;
  const auto& [target, expires_at] = *effects.push;
  queue({.chat = {chat_.platform, chat_.id, chat_.group, target.thread},
         .label = std::move(label),
         .expires_at = expires_at},
        played.replies);
  return {};
}

bool ChatTransaction::fire_timers() {
  play(game::event::Deadline{});
  play(game::event::DailyTime{});
  play(game::event::LeagueTime{});
  return pushes_ > 0;
}

void ChatTransaction::leave() {
  play(game::event::Left{});
  tables_.outbox.drop(chat_);
  if (game_.venue.has_league) tables_.leagues.dissolve(chat_);
}

Committed ChatTransaction::save(bool always) {
  if (game_.state == as_read_ && !always) return committed_;
  if (game_.state == game::ChatState{}) {
    tables_.chats.erase(chat_);
  } else {
    tables_.chats.save(chat_, game_.state, timers_of(game_.state, context_.rules));
  }
  return committed_;
}

wording::ReplyWriter ChatTransaction::writer() const {
  return voice_for(requested_voice(), request_->message.max_reply_bytes)
      .writer(game_.state.settings);
}

game::PushTarget ChatTransaction::requested_voice() const {
  // A platform's own setting is not stored, so that pushes follow when it changes.
  const bool strict =
      request_->message.strict && !context_.strict_platforms.contains(chat_.platform);
  return {request_->decision.language, chat_.thread, strict};
}

commands::Played ChatTransaction::take_requested_turn() {
  const chat::Message& message = request_->message;
  game::Actor actor{.person = {message.user.id},
                    .role = message.user.role,
                    .voice = requested_voice(),
                    .record = loaded_.sender,
                    .memo = request_->memo,
                    .shown = message.move ? message.move->shown : game::Shown{},
                    .message_age = request_->decision.age,
                    .gets_private_hints = game_.venue.hints_are_private ||
                                          (game_.venue.has_rivals && message.gets_private_hints),
                    .lacks_seat = lacks_seat(),
                    .has_left_league = loaded_.has_left_league,
                    .searched = request_->searched};
  if (!as_read_.device_zone.empty() && as_read_.device_zone != game_.state.device_zone)
    actor.date_left_behind = game::local_date(game_.now, game::zone_of(as_read_, context_.rules));
  return commands::play(game_, actor, *request_->decision.intent(),
                        voice_for(actor.voice, message.max_reply_bytes));
}

std::optional<chat::Reply> ChatTransaction::look_up() {
  commands::Played played = take_requested_turn();
  // Looking at the scores makes no visitor of a stranger.
  const bool is_renamed = loaded_.nickname && loaded_.nickname != senders_nickname();
  if (!played.effects.players.empty() || is_renamed) return std::nullopt;
  return with_names(std::move(played.replies)).at(0);
}

void ChatTransaction::record_message(const chat::Replies& replies) {
  const chat::Message& message = request_->message;
  auto people = chat::people_in(replies);
  std::erase(people, message.user.id);
  // A group's replies are found again by its members' visits.
  for (const auto& other : people) {
    if (!chat_.group) tables_.players.note_mention(chat_, other, game_.now);
  }
  // The news that a group has removed the bot is no one's visit.
  if (!committed_.sender_is_forgotten && !(chat_.group && message.event == chat::Event::left)) {
    if (const auto nickname = senders_nickname(); nickname != loaded_.nickname)
      tables_.players.note_visit(chat_, message.user.id, nickname);
    if (game_.venue.has_league && request_->decision.intent() != nullptr &&
        loaded_.played_on != game_.today)
      tables_.leagues.note_play(chat_, message.user.id, game_.today);
    people.push_back(message.user.id);
  }
  if (message.id.empty()) return;
  // Only a response is ever given again.
  const bool responds = message.route == chat::Route::response;
  tables_.messages.record(chat_, message.id, people, responds ? encode_replies(replies) : "[]",
                          game_.now);
}

void ChatTransaction::queue_reply(Outgoing answer, Asker asker) {
  const bool is_nobodys = committed_.sender_is_forgotten || asker == Asker::unnamed;
  if (game_.venue.has_members && !is_nobodys) note_addressee(answer.replies.front());
  queue({.chat = chat_,
         .reply_token = request_->message.reply_token,
         .label = answer.label,
         .expires_at = game_.now + game::push_lifetime,
         .asker = is_nobodys ? "" : request_->message.user.id},
        answer.replies);
}

chat::Replies ChatTransaction::with_names(chat::Replies replies) {
  Identities known;
  // Most replies name only their sender, who then costs no statement.
  if (!game_.venue.has_seats && !request_->snapshot.sender_is_banned)
    known[request_->message.user.id] = {loaded_.sender, senders_nickname()};
  show_names(tables_, context_, chat_, replies, std::move(known));
  return replies;
}

std::string ChatTransaction::senders_nickname() const {
  std::string nickname = chat::tidy_name(request_->message.user.name);
  return nickname.empty() ? loaded_.nickname.value_or("") : nickname;
}

bool ChatTransaction::lacks_seat() {
  if (!game_.venue.has_seats) return false;
  const store::Identity sender{.record = loaded_.sender,
                               .seat = tables_.names.held_in(chat_, request_->message.user.id)};
  return shown_name(context_, chat_, sender).empty();
}

void ChatTransaction::note_addressee(chat::Reply& reply) {
  using enum chat::Kind;
  const bool is_personal =
      reply.kind == error || reply.kind == settings || reply.kind == correct || reply.kind == wrong;
  if (!is_personal || (reply.people && reply.kind != settings)) return;
  wording::ReplyWriter naming = writer();
  naming.named = reply.people ? &*reply.people : &reply.people.emplace();
  reply.with_addressee = naming.to({request_->message.user.id}, reply.text);
}

wording::Voice ChatTransaction::voice_for(const game::PushTarget& target,
                                          std::size_t max_bytes) const {
  return {context_.catalogues,
          game_.venue,
          target.language,
          max_bytes,
          target.strict || context_.strict_platforms.contains(chat_.platform),
          request_ != nullptr && request_->message.move != nullptr};
}

bool ChatTransaction::is_sender(const std::string& user) const {
  return request_ != nullptr && request_->message.user.id == user;
}

game::Player ChatTransaction::player(const std::string& user) {
  return is_sender(user) ? loaded_.sender : tables_.players.load(chat_.platform, user);
}

void ChatTransaction::store_players(const game::Effects& effects) {
  for (const auto& [id, record] : effects.players) {
    if (is_sender(id)) loaded_.sender = record.value_or(game::Player{});
    if (!record) {
      erase_user(id);
      continue;
    }
    tables_.players.save(chat_.platform, id, *record);
    if (!record->name.empty()) tables_.scores.list_publicly(chat_.platform, id);
  }
  for (const auto& gain : effects.awards) {
    const bool listed = game_.venue.has_members || !player(gain.player.id).name.empty();
    tables_.scores.add(records_.board(), game_.today, gain, listed);
  }
  if (effects.shared_award)
    tables_.scores.share(records_.board(), game_.today, *effects.shared_award);
}

void ChatTransaction::share_with_leagues(const game::DailyResult& result) {
  tables_.daily_solvers.add({chat_.platform}, result);
  for (const auto& [group, is_league] : records_.haunts_of(result.player.id)) {
    if (!is_league || group.id == chat_.id) continue;
    tables_.chats.lock(group);
    ChatTransaction league(tables_, context_, group);
    league.play(game::event::SolvedElsewhere{result});
    league.play(game::event::LeagueTime{});
    if (league.save().queued) committed_.queued = true;
  }
}

void ChatTransaction::erase_user(const std::string& user) {
  committed_.sender_is_forgotten = true;
  // A first message may be this one, whose chat is not yet among the visits.
  tables_.players.note_visit(chat_, user);
  for (const auto& visited : tables_.players.chats_visited(chat_.platform, user)) {
    tables_.chats.lock(visited);
    if (!visited.group) tables_.outbox.drop(visited);
    erase_replies_naming(tables_, visited, user);
    if (visited.id != chat_.id)
      play_event(tables_, context_, visited, game::event::Forgotten{user});
  }
  erase_mentions(tables_, chat_.platform, user);
  tables_.scores.erase(chat_.platform, user);
  tables_.daily_solvers.erase(chat_.platform, user);
  const std::string person = id_across_platforms(context_, chat_.platform, user);
  tables_.receipts.erase(person);
  if (game_.is_on_page) {
    committed_.changed_rooms = rooms_showing(tables_, context_, chat_.platform, user);
    for (auto& room : tables_.rooms.made_by(user))
      committed_.changed_rooms.push_back({chat_.platform, std::move(room.id), true});
    for (const auto& room : committed_.changed_rooms) tables_.chats.lock(room);
  }
  tables_.results.erase(person);
  tables_.rooms.forget(person);
  tables_.seat_claims.forget(person);
  tables_.names.erase(chat_.platform, user);
  tables_.bans.forget_name(chat_.platform, user);
  tables_.players.erase(chat_.platform, user);
  tables_.scrub = true;
}

void ChatTransaction::queue(store::Queued push, const chat::Replies& replies) {
  push.replies = encode_replies(replies);
  push.queued_at = game_.now;
  push.held = game_.reach == Reach::never;
  tables_.outbox.add(push);
  committed_.queued = committed_.queued || !push.held;
}

void play_event(store::Transaction& tables, Context& context, const game::Chat& chat,
                const game::Event& event) {
  ChatTransaction transaction(tables, context, chat);
  transaction.play(event);
  transaction.save();
}

}  // namespace bot24::service
