#include "bot/service/service.hpp"

#include <fmt/format.h>

#include <list>

#include "bot/game/operations.hpp"
#include "bot/service/delivery/outbox_worker.hpp"
#include "bot/service/delivery/scheduler.hpp"
#include "bot/service/names.hpp"
#include "bot/service/owner/moderation.hpp"
#include "bot/service/owner/player_lists.hpp"
#include "bot/service/owner/reply_book.hpp"
#include "bot/service/owner/reports.hpp"
#include "bot/service/pipeline.hpp"
#include "bot/service/pruner.hpp"
#include "bot/service/queries.hpp"
#include "bot/service/rooms/rooms.hpp"
#include "bot/service/settings.hpp"
#include "bot/wording/cards/picture.hpp"

namespace bot24::service {

using namespace std::chrono_literals;

namespace {

awaitable<void> keep_saving_usage(Context& context) {
  while (!context.stopping) {
    co_await async::sleep_for(15s);
    try {
      co_await context.save_usage();
    } catch (const std::exception& failure) {
      context.faults.note(fmt::format("store: cannot save the usage: {}", failure.what()));
    }
  }
}

}  // namespace

struct Service::Parts {
  Parts(boost::asio::any_io_executor executor, const Settings& settings, Clock clock,
        std::uint64_t seed)
      : store(store::open(settings.store)),
        context{std::move(executor),
                *store,
                wording::Catalogues(settings.wording_folder),
                settings.rules,
                chat::BlockedWords(settings.blocked_words),
                load_tags(*store),
                clock ? std::move(clock) : [this] { return store->now(); },
                seed},
        pipeline(context, settings.messages_per_minute) {
    claim_old_names(context);
  }

  const std::unique_ptr<store::Store> store;
  Context context;
  Pipeline pipeline;
  Queries queries{context};
  Reports reports{context};
  PlayerLists player_lists{context};
  Rooms rooms{context};
  Moderation moderation{context};
  ReplyBook reply_book{context};
  std::map<std::string, OutboxWorker> outbox_workers;
  std::list<Scheduler> schedulers;
};

Service::Service(boost::asio::any_io_executor executor, const Settings& settings, Clock clock,
                 std::uint64_t seed)
    : parts_(std::make_unique<Parts>(std::move(executor), settings, std::move(clock), seed)) {}

// The jobs and the store's calls that are under way use the other parts.
Service::~Service() {
  parts_->context.workers.stop();
  parts_->context.usage.save([](const std::exception_ptr&) {});
  parts_->store->close();
}

awaitable<Handled> Service::handle(chat::Message message) {
  return parts_->pipeline.handle(std::move(message));
}

awaitable<game::Findings> Service::solve(game::Search search) {
  game::Findings found;
  if (!is_long_search(search.puzzle, search.restrictions)) {
    // A trick takes a hundred times as long to find as a solution.
    found = game::solve({search.puzzle, search.restrictions});
    if (!found.solutions.list.empty() || found.solutions.nearest || found.without_restrictions ||
        !search.trick)
      co_return found;
  }
  auto finished = parts_->context.workers.run([&] { found = game::solve(search); });
  co_await std::move(finished);
  co_return found;
}

awaitable<void> Service::run_off_thread(std::function<void()> job) {
  return parts_->context.workers.run(std::move(job));
}

awaitable<std::optional<std::string>> Service::picture(solver::Puzzle puzzle) {
  std::optional<std::string> png;
  try {
    auto finished = parts_->context.workers.run([&] { png = wording::draw_cards(puzzle.numbers); });
    co_await std::move(finished);
  } catch (const std::exception& error) {
    parts_->context.faults.note(fmt::format("cannot draw the cards: {}", error.what()));
  }
  co_return png;
}

Queries& Service::queries() { return parts_->queries; }
Reports& Service::reports() { return parts_->reports; }
PlayerLists& Service::player_lists() { return parts_->player_lists; }
Moderation& Service::moderation() { return parts_->moderation; }
ReplyBook& Service::reply_book() { return parts_->reply_book; }

void Service::host_rooms(const RoomPlan& plan) {
  parts_->context.rooms = plan;
  parts_->context.room_limit.emplace(plan.per_day, game::one_day);
}

Rooms& Service::rooms() { return parts_->rooms; }

void Service::make_strict(const std::string& platform) {
  parts_->context.strict_platforms.insert(platform);
}

void Service::unlink_names(const std::string& platform) {
  parts_->context.link_finding_platforms.insert(platform);
}

void Service::note_solve(const std::string& platform, const std::string& user,
                         const std::string& address, std::vector<solver::Puzzle> shown) {
  if (!user.empty()) parts_->context.recent.keep({platform}, user, {}, std::move(shown), now());
  parts_->context.usage.note_message(platform, {.solves = 1}, user.empty() ? address : user, now());
}

void Service::note_message(const std::string& platform) {
  parts_->context.usage.note_message(platform, {}, {}, now());
}

void Service::note_success(const std::string& platform) {
  parts_->context.usage.note_success(platform, now());
}

void Service::note_fault(const std::string& platform, std::string fault, Remedy remedy) {
  parts_->context.usage.note_fault(platform, std::move(fault), remedy, now());
}

awaitable<std::string> Service::keep_secret(std::string name, std::string fresh) {
  return transact(*parts_->store, {}, [name, fresh](store::Transaction& tables) {
    return tables.secrets.keep(name, fresh);
  });
}

awaitable<void> Service::move_chat(game::Chat chat, std::string new_id) {
  return transact(*parts_->store, chat, [chat, new_id, now = now()](store::Transaction& tables) {
    if (new_id == chat.id) return;
    const game::Chat moved{chat.platform, new_id, chat.group};
    tables.chats.lock(moved);
    const int own_season = tables.chats.load(moved).season;
    tables.chats.move(chat, new_id);
    const int season = tables.chats.load(moved).season;
    // What was won under the new id before this news came belongs to the present season.
    tables.scores.move({moved, own_season}, {moved, season});
    for (int past = 0; past <= season; ++past) tables.scores.move({chat, past}, {moved, past});
    tables.players.move_visits(chat, new_id);
    tables.leagues.move_codes(chat, new_id);
    tables.daily_solvers.copy(chat, new_id,
                              std::chrono::floor<std::chrono::days>(now) - 2 * game::one_day);
    tables.outbox.move(chat, new_id);
  });
}

void Service::add_sender(const std::string& platform, Sender& sender) {
  parts_->outbox_workers.try_emplace(platform, parts_->context, platform, sender);
}

void Service::retry_now(const std::string& platform) {
  const auto worker = parts_->outbox_workers.find(platform);
  if (worker != parts_->outbox_workers.end()) worker->second.retry_now();
}

awaitable<void> Service::release_held(std::string platform) {
  auto committed = transact(*parts_->store, {}, [&](store::Transaction& tables) {
    tables.outbox.release_held(platform);
  });
  co_await std::move(committed);
  retry_now(platform);
}

async::Peers& Service::peers() { return parts_->store->peers(); }
game::Instant Service::now() const { return parts_->context.now(); }
const wording::Catalogues& Service::catalogues() const { return parts_->context.catalogues; }
const wording::Tags& Service::tags() const { return parts_->context.tags; }
const reading::Reader& Service::reader() const { return parts_->context.reader; }
const std::vector<std::string>& Service::platforms() const { return parts_->context.platforms; }
Metrics& Service::metrics() { return parts_->context.metrics; }

void Service::start(const std::vector<std::string>& platforms) {
  Context& context = parts_->context;
  context.platforms = platforms;
  context.metrics.watch(platforms);
  for (auto& [platform, worker] : parts_->outbox_workers) worker.start();
  for (const auto& platform : platforms) {
    if (context.sender_of(platform) == nullptr) {
      // It may have had a sender before this start.
      async::spawn(context.executor,
                   transact(context.store, {}, [platform](store::Transaction& tables) {
                     tables.outbox.hold_all(platform);
                   }));
    }
    parts_->schedulers.emplace_back(context, platform).start();
  }
  async::spawn(context.executor, keep_pruning(context));
  async::spawn(context.executor, keep_saving_usage(context));
}

awaitable<void> Service::catch_up() {
  for (auto& scheduler : parts_->schedulers) co_await scheduler.fire_due();
  co_await prune(parts_->context);
  co_await prune_earned(parts_->context, std::chrono::years{10});
  co_await parts_->context.save_usage();
  for (auto& [platform, pusher] : parts_->context.pushers) pusher.wakeup.send();
}

awaitable<void> Service::send_due() {
  for (auto& entry : parts_->outbox_workers) co_await entry.second.send_due();
}

awaitable<void> Service::check_store() {
  return transact(*parts_->store, {}, [](store::Transaction& tables) { tables.probe.write(); });
}

awaitable<void> Service::stop() {
  parts_->context.stopping = true;
  const auto give_up = std::chrono::steady_clock::now() + 1500ms;
  for (auto& entry : parts_->outbox_workers) co_await entry.second.finish_sends(give_up);
}

}  // namespace bot24::service
