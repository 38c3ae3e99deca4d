#pragma once

#include <atomic>
#include <map>
#include <set>

#include "bot/async/fault_log.hpp"
#include "bot/async/rate_limit.hpp"
#include "bot/chat/names.hpp"
#include "bot/commands/table.hpp"
#include "bot/game/context.hpp"
#include "bot/service/owner/metrics.hpp"
#include "bot/service/owner/usage_counter.hpp"
#include "bot/service/recent.hpp"
#include "bot/service/service.hpp"
#include "bot/service/store_calls.hpp"
#include "bot/service/workers.hpp"
#include "bot/wording/tags.hpp"

namespace bot24::service {

/// What all parts of a running service share. Used from any thread.
struct Context {
  struct Pusher {
    Sender& sender;
    /// Wakes the platform's OutboxWorker.
    async::Wakeup wakeup;
    /// Counts a reply in a webhook's response against the pace. False if it would break it.
    std::function<awaitable<bool>(game::Chat)> claim_slot;
  };

  const boost::asio::any_io_executor executor;
  store::Store& store;
  const wording::Catalogues catalogues;
  const game::Rules rules;
  const chat::BlockedWords blocked_words;
  const wording::Tags tags;
  const Clock now;
  /// Counts up, to give each transaction its own random source.
  std::atomic<std::uint64_t> seed;
  async::FaultLog faults;
  Metrics metrics;
  UsageCounter usage{store, rules.daily_zone};
  Recent recent{store.peers()};
  Workers workers;
  const reading::Reader reader = commands::make_reader(catalogues);
  /// No loop starts anything new.
  std::atomic<bool> stopping = false;

  /// These are set before the first message.
  std::vector<std::string> platforms;
  std::set<std::string> strict_platforms;
  std::set<std::string> link_finding_platforms;
  std::map<std::string, Pusher> pushers;
  std::optional<RoomPlan> rooms;
  std::optional<async::RateLimit> room_limit;

  /// Null for a platform that cannot push.
  Sender* sender_of(const std::string& platform) const {
    const auto pusher = pushers.find(platform);
    return pusher == pushers.end() ? nullptr : &pusher->second.sender;
  }

  Reach reach_of(const game::Chat& chat) const {
    const Sender* sender = sender_of(chat.platform);
    return sender == nullptr ? Reach::never : sender->reach_of(chat);
  }

  /// Something was queued, perhaps for another replica to send.
  void note_queued(const std::string& platform) {
    const auto pusher = pushers.find(platform);
    if (pusher == pushers.end()) return;
    if (!store.peers().holds(platform)) store.peers().tell(platform, {});
    pusher->second.wakeup.send();
  }

  awaitable<void> save_usage() {
    return async::until_done(std::bind_front(&UsageCounter::save, &usage));
  }

  /// For a read that may take a while, since SQLite reads on the caller's thread.
  auto read_at_length(auto work) {
    return call_store<ResultOf<decltype(work)>>(
        std::move(work), [this](const store::Store::Work& call, const async::Done& done) {
          workers.post([this, call, done] { store.read(call, done); });
        });
  }

  /// Where a link to the web game starts for the sender of that message, or else for anyone. Empty
  /// if there is no such address.
  std::string_view page_url_for(const chat::Message* message) const {
    if (!rooms) return {};
    return rooms->public_url.empty() && message != nullptr ? message->page_url : rooms->public_url;
  }

  bool is_page(const std::string& platform) const { return rooms && platform == rooms->platform; }
  bool is_room(const game::Chat& chat) const { return chat.group && is_page(chat.platform); }
  const game::Venue& venue_of(const game::Chat& chat) const {
    if (is_room(chat)) return game::room_venue;
    return chat.group ? game::group_venue : game::direct_venue;
  }
};

}  // namespace bot24::service
