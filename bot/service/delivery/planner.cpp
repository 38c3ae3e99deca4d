#include "bot/service/delivery/planner.hpp"

#include <algorithm>
#include <ranges>

namespace bot24::service {
namespace {

using namespace std::chrono_literals;
using game::Duration;
using game::Instant;
using Need = store::ReadyChat::Need;
using Result = Delivery::Result;

/// Once a reply has waited this many slots, no chat is sent to twice before it.
constexpr int slots_of_patience = 5;
/// After this long without a slot, the background takes its turn among the chats.
constexpr Duration background_patience = 30s;
/// A send that takes longer no longer keeps another reply from beginning.
constexpr Duration hanging_time = 1s;
/// So many that hang at once are taken to be failing.
constexpr int hangs_of_an_incident = 8;

constexpr Duration history_lifetime = 10min;
constexpr Duration history_sweep_interval = 10s;

/// Null if there is none.
auto* least(auto&& candidates, auto key) {
  const auto found = std::ranges::min_element(candidates, {}, key);
  return found == candidates.end() ? nullptr : &*found;
}

Health fresh_health(const Pace& pace) {
  return Health(std::max<Duration>(5s, slots_of_patience * pace.overall));
}

}  // namespace

Planner::Planner(Pace pace) : pace_(pace), health_(fresh_health(pace)) {}

void Planner::offer(std::vector<store::ReadyChat> chats, Instant now) {
  if (now - pruned_at_ >= history_sweep_interval) {
    pruned_at_ = now;
    std::erase_if(histories_, [&](const auto& entry) {
      const History& history = entry.second;
      const bool tells_health = history.failing || history.succeeded_at;
      const Instant needed_until = std::max(history.free_at, history.rested_at);
      return now >= needed_until + (tells_health ? history_lifetime : 0s) &&
             !under_way_.contains(entry.first);
    });
  }
  note_hanging_sends(now);
  candidates_.clear();
  for (auto& chat : chats) {
    if (under_way_.contains(chat.id)) continue;
    const auto known = histories_.find(chat.id);
    const History history = known == histories_.end() ? History{} : known->second;
    Lane lane = chat.need == Need::game ? Lane::game : Lane::reply;
    if (chat.need == Need::daily) lane = Lane::daily;
    if (chat.attempts > 0 || history.failing) lane = Lane::retry;
    // What was queued before the clock was set back must not wait for that time to come again.
    const Instant since = std::max(chat.since > now ? Instant{} : chat.since, history.free_at);
    candidates_.push_back({std::move(chat), history, lane, since});
  }
}

std::optional<store::ReadyChat> Planner::begin_next(Instant now) {
  if (now < next_slot_) return std::nullopt;
  const Candidate* chosen = choose_reply(now);
  const Candidate* background = choose_background(now);
  if (background != nullptr && (chosen == nullptr || is_overdue(*background, *chosen, now))) {
    chosen = background;
    last_background_ = background->lane;
    last_background_at_ = now;
  }
  if (chosen == nullptr) return std::nullopt;
  health_.note_begun(send_in(chosen->lane), now);
  auto chat = chosen->chat;
  under_way_[chat.id] = chosen->lane;
  take_slot(chat.id, chat.group, now);
  return chat;
}

void Planner::end(const std::string& chat, const Delivery& delivery, Instant now) {
  const Lane lane = under_way_.extract(chat).mapped();
  History& history = histories_.at(chat);
  // From its end, since the platform may have got it as late as that.
  keep_pace(history, now);
  history.free_at = std::max(history.free_at, now + delivery.retry_after);
  health_.note_ended(send_in(lane), delivery.result, history.succeeded_at, now);
  // There may be very many chats that only get the daily puzzle, so they are soon forgotten.
  if (lane == Lane::daily && delivery.result != Result::retry) return;
  history.failing = delivery.result != Result::sent;
  if (!history.failing) history.succeeded_at = now;
}

void Planner::cancel(const std::string& chat) { under_way_.erase(chat); }

bool Planner::claim(const game::Chat& chat, Instant now) {
  const auto known = histories_.find(chat.id);
  const bool is_paced = known != histories_.end() && now < known->second.free_at;
  if (is_paced || now < next_slot_ || under_way_.contains(chat.id)) return false;
  if (pace_.overall > 0s && choose_reply(now) != nullptr) return false;
  take_slot(chat.id, chat.group, now);
  keep_pace(histories_.at(chat.id), now);
  return true;
}

Instant Planner::next_chance(Instant now) const {
  Instant next = Instant::max();
  const auto consider = [&](Instant moment) {
    if (moment > now) next = std::min(next, moment);
  };
  for (const auto& candidate : candidates_) {
    consider(
        std::max({candidate.since, next_slot_, health_.paused_until(send_in(candidate.lane))}));
  }
  if (candidates_.empty()) return next;
  consider(last_background_at_ + pace_.daily);
  for (const auto& [chat, lane] : under_way_) consider(histories_.at(chat).began + hanging_time);
  return next;
}

std::size_t Planner::games_waiting(Instant now) const {
  return std::ranges::count_if(candidates_, [&](const Candidate& candidate) {
    return candidate.lane == Lane::game && candidate.since <= now;
  });
}

void Planner::forget_failures(Instant now) {
  for (auto& [chat, history] : histories_) {
    const Duration interval = pace_.interval(history.group);
    history.failing = false;
    history.began = std::min(history.began, now);
    history.free_at = std::min(history.free_at, now + interval);
    history.rested_at = std::min(history.rested_at, now + 2 * interval * pace_.burst);
    if (history.succeeded_at > now) history.succeeded_at = now;
  }
  candidates_.clear();
  next_slot_ = std::min(next_slot_, now + pace_.overall);
  pruned_at_ = last_background_at_ = now;
  health_ = fresh_health(pace_);
}

Health::Send Planner::send_in(Lane lane) {
  if (!is_background(lane)) return Health::Send::first_try;
  return lane == Lane::retry ? Health::Send::retry : Health::Send::daily;
}

const Planner::Candidate* Planner::choose_reply(Instant now) const {
  const auto is_recent_reply = [&](const auto& send) {
    return !is_background(send.second) && now < histories_.at(send.first).began + hanging_time;
  };
  const auto sending = static_cast<std::size_t>(std::ranges::count_if(under_way_, is_recent_reply));
  if (now < health_.paused_until(Health::Send::first_try) || sending >= pace_.at_once)
    return nullptr;

  const auto free_ones = [&](auto is_wanted) {
    return std::views::filter(candidates_, [now, is_wanted](const Candidate& one) {
      return !is_background(one.lane) && one.since <= now && is_wanted(one);
    });
  };
  const auto is_trusted = [&](const Candidate& one, Lane lane) {
    return one.lane == lane && !health_.is_suspect(one.history.succeeded_at, now);
  };
  const auto* reply =
      least(free_ones([&](const Candidate& one) { return is_trusted(one, Lane::reply); }),
            &Candidate::since);
  const auto* game = least(free_ones([&](const Candidate& one) {
                             return is_trusted(one, Lane::game) &&
                                    (reply == nullptr || !must_yield(one, *reply, now));
                           }),
                           &Candidate::since);
  if (game != nullptr || reply != nullptr) return game != nullptr ? game : reply;
  // Failing chats tend to come all at once, so the newest is the likeliest to be healthy.
  return least(free_ones([](const Candidate&) { return true; }),
               [&](const Candidate& one) { return now - one.since; });
}

const Planner::Candidate* Planner::choose_background(Instant now) const {
  const auto sending = static_cast<std::size_t>(
      std::ranges::count_if(std::views::values(under_way_), is_background));
  if (now < health_.paused_until(Health::Send::retry) || sending >= pace_.at_once) return nullptr;
  const bool daily_may_go = now >= last_background_at_ + pace_.daily;
  const auto is_free = [=](const Candidate& one) {
    return is_background(one.lane) && one.since <= now && (one.lane != Lane::daily || daily_may_go);
  };
  // Retries that fail take no more than every second slot from the daily puzzles.
  const Lane yielding = health_.trusts_retries(now) ? Lane::daily : last_background_;
  return least(std::views::filter(candidates_, is_free), [&](const Candidate& one) {
    return std::tuple{one.lane == yielding, one.chat.attempts, one.since};
  });
}

bool Planner::is_overdue(const Candidate& background, const Candidate& reply, Instant now) const {
  if (background.lane == Lane::retry && health_.trusts_retries(now)) {
    return background.since <= reply.since;
  }
  const Instant since = std::max(background.since, last_background_at_);
  return now - since >= background_patience && since <= reply.since;
}

bool Planner::must_yield(const Candidate& game, const Candidate& reply, Instant now) const {
  const bool went_ahead_before = game.history.began >= reply.since;
  const bool is_patient = now - reply.since < slots_of_patience * pace_.overall;
  return went_ahead_before && (!is_patient || game.chat.id == last_chat_);
}

void Planner::note_hanging_sends(Instant now) {
  int hanging = 0;
  for (const auto& [chat, lane] : under_way_) {
    const History& history = histories_.at(chat);
    if (is_background(lane) || now < history.began + hanging_time) continue;
    if (++hanging >= hangs_of_an_incident) health_.note_first_failure(history.succeeded_at, now);
  }
}

void Planner::take_slot(const std::string& chat, bool group, Instant now) {
  History& history = histories_[chat];
  history.began = now;
  history.group = group;
  next_slot_ = now + pace_.overall;
  last_chat_ = chat;
  std::erase_if(candidates_, [&](const Candidate& one) { return one.chat.id == last_chat_; });
}

void Planner::keep_pace(History& history, Instant now) const {
  const Duration interval = pace_.interval(history.group);
  history.free_at = now + interval;
  if (pace_.burst == 0) return;
  history.rested_at = std::max(history.rested_at, now) + 2 * interval;
  history.free_at = std::max(history.free_at, history.rested_at - 2 * interval * (pace_.burst - 1));
}

}  // namespace bot24::service
